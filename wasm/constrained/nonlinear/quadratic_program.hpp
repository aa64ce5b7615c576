#pragma once

#include "constrained/model.hpp"
#include "core/status.hpp"

namespace optlab {

/// Minimise ½ xᵀPx plus the linear model's objective, under its constraints. P is positive semidefinite.
struct QuadraticModel {
  LinearModel linear;
  std::vector<Coefficient> quadratic;  // both triangles of P

  double objectiveAt(const Vector& x) const;
};

/// Px + q + Aᵀ rowMultipliers + boundMultipliers = 0. A multiplier is positive on an upper bound, negative on
/// a lower one, and otherwise 0.
struct QuadraticSolution {
  Status status = Status::Stalled;  // or Optimal, Infeasible, Unbounded
  Vector solution;
  double objective = 0;
  Vector rowMultipliers;
  Vector boundMultipliers;
  int steps = 0;
  /// The largest relative error in the KKT conditions.
  double error = infinity;
};

QuadraticSolution solveQuadratic(const QuadraticModel& model);

}  // namespace optlab
