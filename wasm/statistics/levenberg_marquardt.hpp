#pragma once

#include <optional>

#include "core/driver.hpp"
#include "formula/evaluator.hpp"
#include "formula/formula.hpp"
#include "formula/grid.hpp"
#include "statistics/least_squares.hpp"

namespace optlab {

/// A formula in some parameters and then the columns of x, to be fitted to y.
struct CurveProblem {
  Formula formula;
  Matrix x;
  Vector y;

  Index parameterCount() const { return formula.dimension() - x.cols(); }
};

/// Gauss–Newton steps, damped by λ‖Dδ‖². D holds the greatest length that each column of the Jacobian has
/// had, so that the parameters' units do not matter.
class LevenbergMarquardt {
 public:
  LevenbergMarquardt(CurveProblem problem, Vector start);

  bool step();
  bool finished() const { return isStuck_ || !linear_ || offset() < 1e-10; }
  Outcome outcome(Progress progress) const;

  const CurveProblem& problem() const { return problem_; }
  const Vector& parameters() const { return b_; }
  /// NaN if the formula or its gradient is undefined on some row.
  double sumOfSquares() const { return linear_ ? sumOfSquares_ : NAN; }
  /// The share of the residuals' length that a Gauss–Newton step could remove. It is 0 at a minimum.
  double offset() const { return offset_; }
  /// The roots of the diagonal of s² (JᵀJ)⁻¹; empty if the data do not determine the parameters.
  Vector standardErrors() const;
  /// The first parameter that makes no difference to the fit.
  std::optional<Index> idleParameter() const;

 private:
  bool moveTo(const Vector& b);
  Vector dampedStep() const;
  bool polish();
  bool isRunningOff() const;

  CurveProblem problem_;
  Program value_;
  Program slopes_;
  Vector b_;
  std::optional<SumOfSquares> linear_;  // ‖Jδ − residuals‖²
  Vector lengths_;
  double sumOfSquares_ = 0;
  double offset_ = 0;
  Index rank_ = 0;
  double damping_ = 1e-3;
  bool isStuck_ = false;
};

}  // namespace optlab
