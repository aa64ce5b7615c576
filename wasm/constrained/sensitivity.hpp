#pragma once

#include <optional>

#include "constrained/simplex/simplex.hpp"

namespace optlab {

// Each takes the simplex method at an optimum of the model. A matrix of intervals has rows (least, most).

/// The change in the optimal objective for a unit more of each row's right-hand side.
Vector dualsOf(const LinearModel& model, const Simplex& simplex);
/// c − Aᵀy.
Vector reducedCostsOf(const LinearModel& model, const Simplex& simplex);

/// The bound that stands for a row's right-hand side: the one that it has, or of two the nearer.
double rightHandSideOf(const Row& row, double activity);

/// Where each right-hand side can go, all else fixed, with these duals still optimal.
Matrix rightHandSideRanges(const LinearModel& model, const Simplex& simplex);
/// Where each cost can go with this solution still optimal.
Matrix costRanges(const LinearModel& model, const Simplex& simplex);

/// How far to go beyond what the basis shows, by solving further programs.
enum class Search : std::uint8_t { None, Decide, Intervals };

struct Uniqueness {
  /// Absent where the basis alone cannot tell, and the search was not asked for.
  std::optional<bool> isUnique;
  /// Each coordinate over all the optima, if there are several and the model is small.
  Matrix intervals;
};

Uniqueness solutionUniqueness(const LinearModel& model, const Simplex& simplex, Search search);
Uniqueness dualUniqueness(const LinearModel& model, const Simplex& simplex, Search search);

/// The optimal objective with one row's right-hand side at each of `sides`; NaN where there is none.
Vector objectiveAgainst(const LinearModel& model, Simplex simplex, int row, const Vector& sides);

}  // namespace optlab
