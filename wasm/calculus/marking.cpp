#include "calculus/marking.hpp"

#include "core/draws.hpp"
#include "core/text.hpp"
#include "formula/evaluator.hpp"

namespace optlab {
namespace {

/// Rounding to three significant digits changes a number by at most this share.
constexpr double threeDigits = 5.01e-3;

struct Comparison {
  Eigen::ArrayXd got;
  Eigen::ArrayXd wanted;
  Matrix points;

  /// Near a root of a formula, rounded coefficients matter more than its value, so its typical size counts
  /// too.
  bool matches(const Eigen::ArrayXd& target, double tolerance) const {
    const double typical = target.size() > 1 ? std::exp((target.abs() + 1e-300).log().mean()) : 0;
    return ((got - target).abs() <= tolerance * (target.abs() + typical) + 1e-9).all();
  }
};

Comparison compare(const Formula& answer, const Formula& expected, int derivative) {
  const int dimension = expected.dimension();
  // Some of the points are in (0, 1), for formulas that are defined only there.
  Matrix candidates = Draws(0).uniform(dimension, dimension == 0 ? 1 : 36);
  if (dimension > 0) candidates.rightCols(24) = 6 * candidates.rightCols(24).array() - 3;
  Evaluator student(answer.valueProgram());
  Evaluator reference(expected.gradientProgram());
  Comparison all{.got = Eigen::ArrayXd(candidates.cols()),
                 .wanted = Eigen::ArrayXd(candidates.cols()),
                 .points = candidates};
  Index kept = 0;
  for (Index k = 0; k < candidates.cols(); ++k) {
    const std::span point(candidates.data() + k * dimension, dimension);
    student.run(point);
    reference.run(point);
    if (!std::isfinite(reference.output(0)) || !std::isfinite(reference.output(derivative + 1))) continue;
    all.got[kept] = student.output(0);
    all.wanted[kept] = reference.output(derivative + 1);
    all.points.col(kept++) = candidates.col(k);
  }
  return {.got = all.got.head(kept), .wanted = all.wanted.head(kept), .points = all.points.leftCols(kept)};
}

}  // namespace

Mark markAnswer(const Formula& answer, const Formula& expected, int derivative) {
  const Comparison c = compare(answer, expected, derivative);
  if (c.wanted.size() == 0)
    return {.feedback = "This exercise has no answer for these numbers. Draw new ones."};
  if (c.matches(c.wanted, threeDigits)) return {.isRight = true, .feedback = "Right."};
  if (c.matches(-c.wanted, threeDigits)) return {.feedback = "The sign is wrong."};
  if (c.matches(2 * c.wanted, threeDigits)) return {.feedback = "That is twice the answer."};
  if (c.matches(c.wanted / 2, threeDigits)) return {.feedback = "That is half the answer."};
  if (c.matches(c.wanted, 0.04))
    return {.feedback = "Close. Give at least three significant digits, or an exact form."};
  if (expected.dimension() == 0) {
    if (!std::isfinite(c.got[0])) return {.feedback = "That is not a finite number."};
    return {.feedback = text(c.got[0]) + (c.got[0] > c.wanted[0] ? " is too high." : " is too low.")};
  }
  if (c.matches(c.wanted + (c.got[0] - c.wanted[0]), 1e-9)) return {.feedback = "It is off by a constant."};
  Index worst = 0;
  (c.got - c.wanted)
      .abs()
      .unaryExpr([](double gap) { return std::isnan(gap) ? 1e300 : gap; })
      .maxCoeff(&worst);
  const std::string yours = std::isfinite(c.got[worst]) ? "gives " + text(c.got[worst]) : "is undefined";
  return {.feedback = "At " + text(c.points.col(worst)) + " your formula " + yours + ", but it should give " +
                      text(c.wanted[worst]) + "."};
}

}  // namespace optlab
