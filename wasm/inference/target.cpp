#include "inference/target.hpp"

#include <algorithm>
#include <limits>

#include "core/input_error.hpp"
#include "formula/differentiate.hpp"
#include "formula/evaluator.hpp"
#include "formula/grid.hpp"
#include "inference/climb.hpp"

namespace optlab {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double negligible = 40;  // this far above its lowest, V gives a density below rounding
constexpr Window nowhere{.left = infinity, .right = -infinity, .bottom = infinity, .top = -infinity};

/// The midpoints of `count` equal cells.
Vector midpoints(Index count, double from, double to) {
  const double half = (to - from) / static_cast<double>(2 * count);
  return Vector::LinSpaced(count, from + half, to - half);
}

/// V on a grid. Where it is not finite there is no mass.
struct Scan {
  Vector xs;
  Vector ys;
  Matrix values;
  Index undefined = 0;

  Scan(const Program& potential, Vector x, Vector y) : xs(std::move(x)), ys(std::move(y)) {
    values = valuesOnGrid(potential, xs, ys);
    undefined = values.array().isNaN().count();
    values = values.unaryExpr([](double v) { return std::isfinite(v) ? v : infinity; });
  }

  /// Grows `box` to hold the points where V < level, and `cells` of an even grid around them.
  void enclose(double level, double cells, Window& box) const {
    const double across = cells * (xs[1] - xs[0]);
    const double up = cells * (ys[1] - ys[0]);
    for (Index j = 0; j < ys.size(); ++j) {
      for (Index i = 0; i < xs.size(); ++i) {
        if (values(i, j) > level) continue;
        box = {.left = std::min(box.left, xs[i] - across),
               .right = std::max(box.right, xs[i] + across),
               .bottom = std::min(box.bottom, ys[j] - up),
               .top = std::max(box.top, ys[j] + up)};
      }
    }
  }

  double lowestOnBorder() const {
    return std::min({values.topRows(1).minCoeff(), values.bottomRows(1).minCoeff(),
                     values.leftCols(1).minCoeff(), values.rightCols(1).minCoeff()});
  }
};

double extentOf(Window box) { return std::max({-box.left, box.right, -box.bottom, box.top}); }

/// V in the coordinates (x, y − shear · x), which have the same areas, and can lay a slanting ridge flat.
class Surface {
 public:
  Surface(const Tracer& potential, double slant)
      : shear(slant), value(traced(potential, false)), slope_(traced(potential, true)) {}

  /// −V and its gradient.
  Iterate operator()(const Vector& at) {
    slope_.run(std::span(at.data(), 2));
    return {at, -slope_.output(0), Eigen::Vector2d(-slope_.output(1), -slope_.output(2))};
  }

  double shear;
  Program value;

 private:
  Program traced(const Tracer& potential, bool hasGradient) const {
    Graph graph;
    const std::vector<Expr> at = graph.inputs(2);
    const Expr height = potential(graph, std::array{at[0], shear == 0 ? at[1] : at[1] + shear * at[0]});
    std::vector<Expr> outputs = hasGradient ? gradientOf(height, at) : std::vector<Expr>{};
    outputs.insert(outputs.begin(), height);
    return {outputs, 2};
  }

  Evaluator slope_;
};

/// Coarse scans at every scale: outwards from the origin, inwards on the lowest point so far, and then
/// around all that is low. Newton's method follows any valley that is too thin for the scans.
class Search {
 public:
  explicit Search(Surface& surface) : potential_(surface.value) {
    for (int power = 0; power <= 20; ++power) scan(0, 0, std::ldexp(1.0, power), std::ldexp(1.0, power));
    for (int power = 16; power >= -16; power -= 2) scan(x, y, std::ldexp(1.0, power), std::ldexp(1.0, power));
    if (lowest == infinity) return;

    const Vector near = climb(std::ref(surface), Eigen::Vector2d(x, y), 1000, Target::reach);
    const Vector far = climb(std::ref(surface), near, 1000, Target::reach);
    isStillFalling = far.norm() > near.norm() && surface(far).value > surface(near).value + 1;
    if (-surface(far).value < lowest - 0.1) {
      for (int power = 8; power >= -16; power -= 2)
        scan(far[0], far[1], std::ldexp(1.0, power), std::ldexp(1.0, power));
    }
    for (int round = 0; round < 40; ++round) {
      const Window box = region(negligible);
      if (extentOf(box) > Target::reach) break;
      scan(box.left + box.width() / 2, box.bottom + box.height() / 2, 1.5 * box.width(), 1.5 * box.height());
      if (scans_.back().lowestOnBorder() > lowest + negligible) break;
    }
  }

  /// Farther out, a NaN may be no more than ∞ − ∞ from overflow.
  bool findsUndefinedWithin(double extent) const {
    return std::ranges::any_of(scans_, [=](const Scan& scan) {
      return scan.undefined > 2 * side &&
             std::max(scan.xs.cwiseAbs().maxCoeff(), scan.ys.cwiseAbs().maxCoeff()) < extent;
    });
  }

  /// Where V is within `depth` of its lowest value.
  Window region(double depth) const {
    Window box = nowhere;
    for (const Scan& scan : scans_) scan.enclose(lowest + depth, 1, box);
    return box;
  }

  double lowest = infinity;
  double x = 0;
  double y = 0;
  bool isStillFalling = false;

 private:
  void scan(double atX, double atY, double across, double up) {
    const Scan& scan = scans_.emplace_back(potential_, midpoints(side, atX - across, atX + across),
                                           midpoints(side, atY - up, atY + up));
    Index i = 0;
    Index j = 0;
    if (const double value = scan.values.minCoeff(&i, &j); value < lowest) {
      lowest = value;
      x = scan.xs[i];
      y = scan.ys[j];
    }
  }

  static constexpr Index side = 48;
  const Program& potential_;
  std::vector<Scan> scans_;
};

/// The midpoint rule in u, where x = centre + scale · sinh u: fine across the core, and far-reaching in the
/// tails.
struct Rule {
  Vector nodes;
  Vector weights;

  Rule(Index count, double coreFrom, double coreTo, double from, double to) {
    const double centre = (coreFrom + coreTo) / 2;
    const double scale = (coreTo - coreFrom) / 2;
    const Vector u = midpoints(count, std::asinh((from - centre) / scale), std::asinh((to - centre) / scale));
    nodes = u.unaryExpr([=](double at) { return centre + scale * std::sinh(at); });
    weights = u.unaryExpr([width = scale * (u[1] - u[0])](double at) { return width * std::cosh(at); });
  }
};

Spread spreadOf(const Eigen::ArrayXXd& quantity, const Eigen::ArrayXXd& probability) {
  const double mean = (quantity * probability).sum();
  const double sd = std::sqrt(((quantity - mean).square() * probability).sum());
  return {.mean = std::abs(mean) < 1e-9 * sd ? 0 : mean, .sd = sd};  // by symmetry, but for rounding
}

/// The share of the sum that lies in the outer twentieth on each side.
double rimShare(const Eigen::ArrayXXd& terms) {
  const Index rim = terms.cols() / 20;
  return 1 - terms.block(rim, rim, terms.rows() - 2 * rim, terms.cols() - 2 * rim).sum() / terms.sum();
}

struct Integral {
  double logIntegral = 0;
  double covariance = 0;
  double entropy = 0;
  Moments moments;
  double rimMass = 0;
  double rimVariance = 0;
  bool isCutOff = false;
  Window bulk = nowhere;
};

/// The grid is not square, so that its errors along a diagonal differ from one size to the next.
Integral integrate(const Surface& surface, Window core, Window all, Index columns, Index rows) {
  const Rule across(columns, core.left, core.right, all.left, all.right);
  const Rule up(rows, core.bottom, core.top, all.bottom, all.top);
  const Scan scan(surface.value, across.nodes, up.nodes);
  const double lowest = scan.values.minCoeff();
  Eigen::ArrayXXd probability =
      scan.values.unaryExpr([=](double v) { return v < lowest + 50 ? std::exp(lowest - v) : 0.0; });
  probability.colwise() *= across.weights.array();
  probability.rowwise() *= up.weights.array().transpose();
  Integral integral{.logIntegral = std::log(probability.sum()) - lowest};
  probability /= probability.sum();

  const Eigen::ArrayXXd xs = across.nodes.replicate(1, rows);
  const Eigen::ArrayXXd ys = (surface.shear * xs).rowwise() + up.nodes.array().transpose();
  const Spread x = integral.moments.x = spreadOf(xs, probability);
  const Spread y = integral.moments.y = spreadOf(ys, probability);
  integral.entropy =
      (probability > 0).select(probability * scan.values.array(), 0).sum() + integral.logIntegral;
  integral.covariance = (probability * (xs - x.mean) * (ys - y.mean)).sum();
  const auto squaredDistanceFrom = [&](double atX, double atY) -> Eigen::ArrayXXd {
    return (xs - atX).square() + (ys - atY).square();
  };
  integral.moments.radius = spreadOf(squaredDistanceFrom(0, 0).sqrt(), probability);
  integral.isCutOff = scan.lowestOnBorder() < lowest + negligible / 2;
  integral.rimMass = rimShare(probability);
  integral.rimVariance = rimShare(probability * squaredDistanceFrom(x.mean, y.mean));
  scan.enclose(lowest + 7, 0, integral.bulk);
  return integral;
}

bool agree(Spread a, Spread b) {
  return std::max(std::abs(a.mean - b.mean), std::abs(a.sd - b.sd)) < 2e-3 * a.sd;
}

Window unsheared(Window box, double shear) {
  const auto [low, high] = std::minmax({shear * box.left, shear * box.right});
  return {.left = box.left, .right = box.right, .bottom = box.bottom + low, .top = box.top + high};
}

Target measure(const Surface& surface, const Search& search) {
  const Window core = search.region(6);
  const Window all = search.region(negligible);
  const double extent = extentOf(unsheared(all, surface.shear));
  const bool lowestAtEdge = std::max(std::abs(search.x), std::abs(search.y)) > Target::reach / 2;
  if (search.isStillFalling || (extent > Target::reach && lowestAtEdge)) return {};
  const Integral fine = integrate(surface, core, all, 320, 308);
  if (extent > Target::reach && fine.rimMass > 0.05) return {};

  const Integral coarse = integrate(surface, core, all, 182, 214);
  const Moments& a = fine.moments;
  const Moments& b = coarse.moments;
  const bool tailsVanish = !fine.isCutOff && (extent < Target::reach / 100 || fine.rimVariance < 1e-4);
  const bool trusted = tailsVanish && std::abs(fine.logIntegral - coarse.logIntegral) < 0.02 &&
                       agree(a.x, b.x) && agree(a.y, b.y) && agree(a.radius, b.radius);
  return {.hasFiniteIntegral = true,
          .isUndefinedInPlaces = search.findsUndefinedWithin(4 * std::max(extent, 2.0)),
          .moments = trusted ? std::optional(a) : std::nullopt,
          .bulk = unsheared(trusted ? fine.bulk : core, surface.shear),
          .extent = extent,
          .logIntegral = fine.logIntegral,
          .covariance = fine.covariance,
          .entropy = fine.entropy};
}

}  // namespace

Target surveyTarget(const Tracer& potential) {
  Surface upright(potential, 0);
  const Search search(upright);
  if (search.lowest == infinity)
    throw InputError("formula", "The potential is not a finite number anywhere.");
  const Target target = measure(upright, search);
  if (target.moments || !target.hasFiniteIntegral) return target;

  // Along a ridge through the mode, ∂V/∂y stays 0, so its slope is −V_xy / V_yy.
  const Matrix hessian = hessianByDifferences(upright, upright(Eigen::Vector2d(search.x, search.y)));
  const double shear = -hessian(0, 1) / hessian(1, 1);
  if (!(std::abs(shear) > 1e-6 && std::abs(shear) < 1e6)) return target;
  Surface slanted(potential, shear);
  const Target second = measure(slanted, Search(slanted));
  return second.moments || !second.hasFiniteIntegral ? second : target;
}

}  // namespace optlab
