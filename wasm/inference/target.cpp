#include "inference/target.hpp"

#include <algorithm>
#include <limits>

#include "core/input_error.hpp"
#include "formula/evaluator.hpp"
#include "formula/grid.hpp"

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

  Scan(const Program& potential, Vector x, Vector y) : xs(std::move(x)), ys(std::move(y)) {
    values =
        valuesOnGrid(potential, xs, ys).unaryExpr([](double v) { return std::isfinite(v) ? v : infinity; });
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

/// Coarse scans at every scale: outwards from the origin, inwards on the lowest point so far, and then
/// along any valley too thin for a square scan to follow.
class Search {
 public:
  explicit Search(const Program& potential) {
    for (int power = 0; power <= 20; ++power)
      scan(potential, 0, 0, std::ldexp(1.0, power), std::ldexp(1.0, power));
    for (int power = 16; power >= -16; power -= 2)
      scan(potential, x, y, std::ldexp(1.0, power), std::ldexp(1.0, power));
    for (int round = 0; round < 40 && lowest < infinity; ++round) {
      const Window box = region(negligible);
      if (extentOf(box) > Target::reach) break;
      const auto [fromX, fromY, before] = std::array{x, y, lowest};
      scan(potential, box.left + box.width() / 2, box.bottom + box.height() / 2, 1.5 * box.width(),
           1.5 * box.height());
      if (scans_.back().lowestOnBorder() > lowest + negligible) break;
      if (lowest < before - 1) slide(potential, x - fromX, y - fromY, box);
      isStillFalling = round == 39 && lowest < before - 1;
    }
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
  /// Follows a slope in ever longer strides, straight on and along each axis, and scans where it ends.
  void slide(const Program& potential, double across, double up, Window box) {
    Evaluator value(potential);
    for (auto [dx, dy] : {std::pair(across, up), {across, 0.0}, {0.0, up}}) {
      for (; std::hypot(x, y) < 2 * Target::reach; dx *= 2, dy *= 2) {
        value.run(std::array{x + dx, y + dy});
        if (!(value.output(0) < lowest && std::isfinite(value.output(0)))) break;
        std::tie(x, y, lowest) = std::tuple(x + dx, y + dy, value.output(0));
      }
    }
    lowest = infinity;  // so that the lowest is always a point of some scan
    const auto [atX, atY] = std::pair(x, y);
    scan(potential, atX + box.width() / side, atY + box.height() / side, box.width(), box.height());
  }

  void scan(const Program& potential, double atX, double atY, double across, double up) {
    const Scan& scan = scans_.emplace_back(potential, midpoints(side, atX - across, atX + across),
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
  const Index rim = terms.rows() / 20;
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

Integral integrate(const Program& potential, Window core, Window all, Index side) {
  const Rule across(side, core.left, core.right, all.left, all.right);
  const Rule up(side, core.bottom, core.top, all.bottom, all.top);
  const Scan scan(potential, across.nodes, up.nodes);
  const double lowest = scan.values.minCoeff();
  Eigen::ArrayXXd probability =
      scan.values.unaryExpr([=](double v) { return v < lowest + 50 ? std::exp(lowest - v) : 0.0; });
  probability.colwise() *= across.weights.array();
  probability.rowwise() *= up.weights.array().transpose();
  Integral integral{.logIntegral = std::log(probability.sum()) - lowest};
  probability /= probability.sum();

  const Spread x = integral.moments.x = spreadOf(across.nodes, probability.rowwise().sum());
  const Spread y = integral.moments.y = spreadOf(up.nodes, probability.colwise().sum().transpose());
  integral.entropy =
      (probability > 0).select(probability * scan.values.array(), 0).sum() + integral.logIntegral;
  integral.covariance = ((probability.colwise() * (across.nodes.array() - x.mean)).rowwise() *
                         (up.nodes.array() - y.mean).transpose())
                            .sum();
  const auto squaredDistanceFrom = [&](double atX, double atY) -> Eigen::ArrayXXd {
    return (across.nodes.array() - atX).square().replicate(1, side).rowwise() +
           (up.nodes.array() - atY).square().transpose();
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

}  // namespace

Target surveyTarget(const Program& program) {
  const Search search(program);
  if (search.lowest == infinity)
    throw InputError("formula", "The potential is not a finite number anywhere.");

  const Window core = search.region(6);
  const Window all = search.region(negligible);
  const double extent = extentOf(all);
  const Integral fine = integrate(program, core, all, 320);
  const bool lowestAtEdge = std::max(std::abs(search.x), std::abs(search.y)) > Target::reach / 2;
  if (search.isStillFalling) return {};
  if (extent > Target::reach && (lowestAtEdge || fine.rimMass > 0.05)) return {};

  const Moments& a = fine.moments;
  const Moments b = integrate(program, core, all, 198).moments;
  const bool tailsVanish = !fine.isCutOff && (extent < Target::reach / 100 || fine.rimVariance < 1e-4);
  const bool trusted = tailsVanish && agree(a.x, b.x) && agree(a.y, b.y) && agree(a.radius, b.radius);
  return {.hasFiniteIntegral = true,
          .moments = trusted ? std::optional(a) : std::nullopt,
          .bulk = trusted ? fine.bulk : core,
          .extent = extent,
          .logIntegral = fine.logIntegral,
          .covariance = fine.covariance,
          .entropy = fine.entropy};
}

}  // namespace optlab
