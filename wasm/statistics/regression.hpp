#pragma once

#include "smooth/descent_run.hpp"
#include "statistics/least_squares.hpp"

namespace optlab {

struct RegressionSettings {
  double rate = 0;  // NaN for nine tenths of the stability limit
  int steps = 0;
  /// Descend on columns divided by their root mean square. Coefficients are still reported unscaled.
  bool scaling = false;
};

struct Fit {
  Vector coefficients;
  double sumOfSquares = 0;
  double meanSquaredError = 0;
};

/// Fits along the way: column i of `coefficients` is after `steps[i]` steps.
struct FitHistory {
  Vector steps;
  Matrix coefficients;
  Vector meanSquaredErrors;
};

/// One least-squares problem solved twice: in closed form, and by gradient descent from zero.
class Regression {
 public:
  Regression(const Matrix& x, const Vector& y, RegressionSettings settings);

  void advance(int count) { run_.advance(count); }
  int steps() const { return run_.steps(); }
  bool ended() const { return run_.ended(); }
  Outcome outcome() const;

  Fit closedForm() const;
  int rank() const { return closedForm_.rank; }
  Fit descent() const { return fitAt(run_.current().x); }
  Fit flow() const { return fitAt(flow_.at(rate() * steps())); }
  FitHistory descentHistory() const;
  FitHistory flowHistory() const;

  /// In the variables that descent works in, which are scaled if `scaling` is on.
  DescentFrame frame() const { return run_.frame(); }
  double rate() const { return std::isnan(settings_.rate) ? 0.9 * stabilityLimit() : settings_.rate; }
  double stabilityLimit() const { return 1 / flow_.fastest(); }
  double conditionNumber() const { return flow_.fastest() / flow_.slowest(); }

 private:
  Fit fitAt(const Vector& scaled) const;
  DescentSettings descentSettings() const;

  RegressionSettings settings_;
  Vector scales_;
  SumOfSquares problem_;  // on scaled columns
  ClosedForm closedForm_;
  GradientFlow flow_;
  DescentRun run_;
};

}  // namespace optlab
