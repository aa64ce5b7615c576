#include "inference/target.hpp"

#include <algorithm>
#include <limits>

#include "core/input_error.hpp"
#include "formula/grid.hpp"

namespace optlab {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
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

  Scan(const Program& potential, Vector x, Vector y) : xs(std::move(x)), ys(std::move(y)) {
    values =
        valuesOnGrid(potential, xs, ys).unaryExpr([](double v) { return std::isfinite(v) ? v : infinity; });
  }

  /// Grows `box` to hold the points where V < level, and `margin` around them.
  void enclose(double level, double margin, Window& box) const {
    for (Index j = 0; j < ys.size(); ++j) {
      for (Index i = 0; i < xs.size(); ++i) {
        if (values(i, j) > level) continue;
        box = {.left = std::min(box.left, xs[i] - margin),
               .right = std::max(box.right, xs[i] + margin),
               .bottom = std::min(box.bottom, ys[j] - margin),
               .top = std::max(box.top, ys[j] + margin)};
      }
    }
  }
};

/// Coarse scans at every scale: outwards from the origin, then inwards on the lowest point so far.
class Search {
 public:
  explicit Search(const Program& potential) {
    for (int doublings = 0; doublings <= 20; ++doublings) scan(potential, 0, 0, std::ldexp(1.0, doublings));
    for (int halvings = -16; halvings <= 16; halvings += 2) scan(potential, x, y, std::ldexp(1.0, -halvings));
  }

  /// Where V is within `depth` of its lowest value.
  Window region(double depth) const {
    Window box = nowhere;
    for (const Scan& scan : scans_) scan.enclose(lowest + depth, scan.xs[1] - scan.xs[0], box);
    return box;
  }

  double lowest = infinity;
  double x = 0;
  double y = 0;

 private:
  void scan(const Program& potential, double atX, double atY, double radius) {
    constexpr Index side = 48;
    const Scan& scan = scans_.emplace_back(potential, midpoints(side, atX - radius, atX + radius),
                                           midpoints(side, atY - radius, atY + radius));
    Index i = 0;
    Index j = 0;
    if (const double value = scan.values.minCoeff(&i, &j); value < lowest) {
      lowest = value;
      x = scan.xs[i];
      y = scan.ys[j];
    }
  }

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
    weights = u.unaryExpr([](double at) { return std::cosh(at); });
  }
};

Spread spreadOf(const Eigen::ArrayXXd& quantity, const Eigen::ArrayXXd& probability) {
  const double mean = (quantity * probability).sum();
  return {.mean = mean, .sd = std::sqrt(((quantity - mean).square() * probability).sum())};
}

/// The share of the sum that lies in the outer twentieth on each side.
double rimShare(const Eigen::ArrayXXd& terms) {
  const Index rim = terms.rows() / 20;
  return 1 - terms.block(rim, rim, terms.rows() - 2 * rim, terms.cols() - 2 * rim).sum() / terms.sum();
}

struct Integral {
  Moments moments;
  double rimMass = 0;
  double rimVariance = 0;
  Window bulk = nowhere;
};

Integral integrate(const Program& potential, Window core, Window all, Index side) {
  const Rule across(side, core.left, core.right, all.left, all.right);
  const Rule up(side, core.bottom, core.top, all.bottom, all.top);
  const Scan scan(potential, across.nodes, up.nodes);
  const double lowest = scan.values.minCoeff();
  Eigen::ArrayXXd probability =
      scan.values.unaryExpr([=](double v) { return v < lowest + 50 ? std::exp(lowest - v) : 0.0; });
  probability.colwise() *= across.weights.array();
  probability.rowwise() *= up.weights.array().transpose();
  probability /= probability.sum();

  Integral integral;
  const Spread x = integral.moments.x = spreadOf(across.nodes, probability.rowwise().sum());
  const Spread y = integral.moments.y = spreadOf(up.nodes, probability.colwise().sum().transpose());
  const auto squaredDistanceFrom = [&](double atX, double atY) -> Eigen::ArrayXXd {
    return (across.nodes.array() - atX).square().replicate(1, side).rowwise() +
           (up.nodes.array() - atY).square().transpose();
  };
  integral.moments.radius = spreadOf(squaredDistanceFrom(0, 0).sqrt(), probability);
  integral.rimMass = rimShare(probability);
  integral.rimVariance = rimShare(probability * squaredDistanceFrom(x.mean, y.mean));
  scan.enclose(lowest + 7, 0, integral.bulk);
  return integral;
}

bool agree(Spread a, Spread b) {
  return std::max(std::abs(a.mean - b.mean), std::abs(a.sd - b.sd)) < 2e-3 * a.sd;
}

}  // namespace

Target surveyTarget(const Formula& potential) {
  const Program program = potential.valueProgram();
  const Search search(program);
  if (search.lowest == infinity)
    throw InputError("formula", "The potential is not a finite number anywhere.");

  const Window core = search.region(6);
  const Window all = search.region(40);  // e⁻⁴⁰ is below rounding
  const double extent = std::max({-all.left, all.right, -all.bottom, all.top});
  const Integral fine = integrate(program, core, all, 320);
  const bool lowestAtEdge = std::max(std::abs(search.x), std::abs(search.y)) > Target::reach / 2;
  if (extent > Target::reach && (lowestAtEdge || fine.rimMass > 0.05)) return {};

  const Moments& a = fine.moments;
  const Moments b = integrate(program, core, all, 198).moments;
  const bool tailsVanish = extent < Target::reach / 100 || fine.rimVariance < 1e-4;
  const bool trusted = tailsVanish && agree(a.x, b.x) && agree(a.y, b.y) && agree(a.radius, b.radius);
  return {.hasFiniteIntegral = true,
          .moments = trusted ? std::optional(a) : std::nullopt,
          .bulk = trusted ? fine.bulk : core,
          .extent = extent};
}

}  // namespace optlab
