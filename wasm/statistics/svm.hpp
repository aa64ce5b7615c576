#pragma once

#include "constrained/model.hpp"
#include "core/status.hpp"

namespace optlab {

struct SvmFit {
  Outcome outcome;
  int steps = 0;
  // All else is empty or 0 if there is no solution.
  Vector weights;
  double intercept = 0;
  double objective = 0;
  double margin = 0;  // the full width, 2/‖w‖
  Vector alphas;      // w = Σ α y x
  Vector margins;     // y (w · x + intercept)
  std::vector<int> support;
};

/// Minimises ½‖w‖² + cost · Σ max(0, 1 − y (w · x + intercept)), for labels y of −1 and 1. An infinite cost
/// is the hard margin. Where the intercept is not unique, it is the middle of its range.
SvmFit fitSvm(const Matrix& x, const Vector& y, double cost);

}  // namespace optlab
