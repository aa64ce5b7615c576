#pragma once

#include <optional>

#include "constrained/model.hpp"

namespace optlab {

/// max(τr, (τ − 1) r).
inline double checkLoss(double residual, double tau) {
  return std::max(tau * residual, (tau - 1) * residual);
}

/// Minimise Σ above · p + below · q, with Xb + p − q = y. The coefficients b are the first variables.
LinearModel residualModel(const Matrix& x, const Vector& y, double above, double below);

struct QuantileFit {
  Vector coefficients;
  double loss = 0;
  Vector residuals;              // exactly 0 for the rows that the fit passes through
  std::optional<bool> isUnique;  // absent where a large problem would have to be searched
  int pivots = 0;
};

/// Minimises the summed check loss of y − Xb, by the simplex method. There is no implicit intercept.
QuantileFit fitQuantile(const Matrix& x, const Vector& y, double tau);

}  // namespace optlab
