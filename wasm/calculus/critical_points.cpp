#include "calculus/critical_points.hpp"

#include <algorithm>

#include "formula/differentiate.hpp"
#include "formula/evaluator.hpp"
#include "formula/grid.hpp"
#include "formula/properties.hpp"

namespace optlab {
namespace {

constexpr int cells = 2000;

Program derivativeProgram(const Formula& function, int order) {
  Graph graph;
  const auto x = graph.inputs(1);
  Expr result = function.trace(graph, x);
  for (int i = 0; i < order; ++i) result = gradientOf(result, x)[0];
  return {{&result, 1}, 1};
}

class Derivative {
 public:
  Derivative(const Formula& function, int order) : evaluator_(derivativeProgram(function, order)) {}

  double operator()(double x) {
    evaluator_.run({&x, 1});
    return evaluator_.output(0);
  }

  /// Where it changes sign between two points, by bisection.
  double root(double low, double high) {
    const bool startsNegative = (*this)(low) < 0;
    for (int i = 0; i < 100; ++i) {
      const double middle = (low + high) / 2;
      const double here = (*this)(middle);
      if (here == 0) return middle;
      ((here < 0) == startsNegative ? low : high) = middle;
    }
    return std::abs(low) < 1e-25 ? 0 : low;
  }

 private:
  Evaluator evaluator_;
};

/// Calls `found(i, j)` for each pair of neighbouring nonzero entries of opposite sign.
template <class Found>
void forEachSignChange(const Vector& values, Found found) {
  Index last = -1;
  for (Index i = 0; i < values.size(); ++i) {
    if (values[i] == 0) continue;
    if (last >= 0 && std::isfinite(values[i]) && (values[last] < 0) != (values[i] < 0)) found(last, i);
    last = std::isfinite(values[i]) ? i : -1;
  }
}

/// Of the kind of sin²x + cos²x, whose slope is tiny and changes wildly within a hair.
bool isConstantButForRounding(const Formula& function, double from, double to) {
  const Vector xs = Vector::LinSpaced(200, from, to);
  const Eigen::ArrayXd slopes = derivativesAt(function, xs).slope;
  const Eigen::ArrayXd beside = derivativesAt(function, xs.array() + 1e-8 * (to - from)).slope;
  const Index wild = ((slopes - beside).abs() > 0.1 * slopes.abs()).count();
  return !(slopes.abs() > 1e-11).any() && 4 * wild >= (slopes.abs() > 0).count();
}

std::vector<CriticalPoint> criticalPoints(const Formula& function, double from, double to) {
  // The grid is shifted off round numbers, where poles and kinks tend to be.
  const double h = (to - from) / cells;
  const Vector xs = Vector::LinSpaced(cells + 2, from - 0.382 * h, to + 0.618 * h);
  const Derivatives grid = derivativesAt(function, xs);
  Derivative f(function, 0);
  Derivative slope(function, 1);
  Derivative curvature(function, 2);
  const auto nearby = [](const Vector& values, Index i, Index j) {
    return std::max(std::abs(values[i]), std::abs(values[j]));
  };

  std::vector<CriticalPoint> points;
  const auto add = [&](CriticalPoint point) {
    if (point.x >= from - 1e-9 * h && point.x <= to + 1e-9 * h) points.push_back(point);
  };
  // f′ has opposite signs at `low` and `high`, which lie between the grid's points i and j.
  const auto addCrossing = [&](double low, double high, Index i, Index j) {
    const double x = slope.root(low, high);
    const double steepness = nearby(grid.slope, i, j);
    const double allowed = 10 * (xs[j] - xs[i]) * steepness + 1e-12 * std::abs(grid.value[i]);
    if (!(std::abs(f(x) - grid.value[i]) <= allowed)) return;  // a pole
    // A logarithm's pole is too narrow for that test, but it is as deep again at each closer look.
    const double outer = f(x + 1e-2 * h) - f(x + 1e-4 * h);
    if (std::abs(outer) > 1e-2 * h * steepness && (f(x + 1e-4 * h) - f(x + 1e-6 * h)) / outer > 0.9) return;
    const bool isSmooth = std::abs(slope(x - 1e-7 * h)) + std::abs(slope(x + 1e-7 * h)) < 1e-2 * steepness;
    const bool isCurved =
        std::isfinite(curvature(x)) && std::abs(curvature(x)) > 1e-3 * nearby(grid.curvature, i, j);
    add({.x = x,
         .value = f(x),
         .kind = slope(low) < 0 ? PointKind::Minimum : PointKind::Maximum,
         .isSmooth = isSmooth,
         .testIsSilent = !isSmooth || !isCurved});
  };
  forEachSignChange(grid.slope, [&](Index i, Index j) { addCrossing(xs[i], xs[j], i, j); });
  // At an extreme of its own, f′ can touch zero, as for x³, or cross it twice within one cell.
  forEachSignChange(grid.curvature, [&](Index i, Index j) {
    if (!(grid.slope[i] * grid.slope[j] > 0)) return;
    const double x = curvature.root(xs[i], xs[j]);
    if (std::abs(slope(x)) <= 1e-7 * nearby(grid.slope, i, j)) {
      add({.x = x, .value = f(x), .kind = PointKind::Saddle, .testIsSilent = true});
    } else if (slope(x) * grid.slope[i] < 0) {
      addCrossing(xs[i], x, i, j);
      addCrossing(x, xs[j], i, j);
    }
  });
  std::ranges::sort(points, {}, &CriticalPoint::x);
  return points;
}

bool hasLevelStretch(const Formula& function, double from, double to) {
  // With no switch in it, a formula is level everywhere or nowhere, and a slope of 0 has only underflowed.
  Graph graph;
  if (atKink(function.trace(graph, graph.inputs(1))).constant()) return false;
  const Eigen::ArrayXd slopes = derivativesAt(function, Vector::LinSpaced(201, from, to)).slope;
  return (slopes.head(200) == 0 && slopes.tail(200) == 0).any();
}

Trend trendAt(const Formula& function, double point) {
  // The point itself is rounded, so at π/2 the slope of the sine comes out as 6e-17.
  const Derivatives near = derivativesAt(function, point * Eigen::Vector3d(1, 1 - 1e-14, 1 + 1e-14));
  const auto signOf = [](const Vector& values) {
    return std::abs(values[0]) <= (values.array() - values[0]).abs().maxCoeff() ? 0 : values[0] > 0 ? 1 : -1;
  };
  return {signOf(near.slope), signOf(near.curvature)};
}

}  // namespace

Derivatives derivativesAt(const Formula& function, const Vector& xs) {
  const Vector value = valuesAt(function.valueProgram(), xs);
  const auto whereDefined = [&](int order) -> Vector {
    return value.array().isNaN().select(value, valuesAt(derivativeProgram(function, order), xs));
  };
  return {.value = value, .slope = whereDefined(1), .curvature = whereDefined(2)};
}

Survey surveyOf(const Formula& function, double point, double from, double to) {
  if (!isConstantButForRounding(function, from, to))
    return {criticalPoints(function, from, to), hasLevelStretch(function, from, to),
            trendAt(function, point)};
  return {.hasLevelStretch = true,
          .trend = point >= from && point <= to ? Trend{} : trendAt(function, point)};
}

Vector taylorPolynomial(const Formula& function, double point, int degree, const Vector& xs) {
  const Derivatives at = derivativesAt(function, Vector::Constant(1, point));
  const Eigen::ArrayXd d = xs.array() - point;
  return at.value[0] + at.slope[0] * d + (degree > 1 ? at.curvature[0] / 2 : 0) * d.square();
}

Matrix differenceErrors(const Formula& function, double point, const Vector& steps) {
  Derivative f(function, 0);
  const double exact = Derivative(function, 1)(point);
  Matrix errors(2, steps.size());
  for (Index i = 0; i < steps.size(); ++i) {
    const double h = steps[i];
    errors(0, i) = std::abs((f(point + h) - f(point)) / h - exact);
    errors(1, i) = std::abs((f(point + h) - f(point - h)) / (2 * h) - exact);
  }
  return errors;
}

}  // namespace optlab
