#pragma once

#include "constrained/model.hpp"

namespace optlab {

/// The same program with only signs for bounds and one side to each row, so that it has a textbook's dual.
LinearModel withBoundsAsRows(const LinearModel& model);

/// Of a model in that form. Its variable i is the price of row i, and its row j belongs to variable j.
LinearModel dualOf(const LinearModel& primal);

/// A point of one program of a dual pair.
struct Standing {
  double objective = 0;
  /// A gap between objectives that is no more than this is none.
  double rounding = 0;
  bool isFeasible = false;
  /// The room in each row: negative where it is broken, or for an equation how far it is off.
  Vector slacks;
  /// Each slack times its row's price at the other program's point. With both points feasible, the products
  /// of the two programs add up to the gap between their objectives.
  Vector products;
};

Standing standingOf(const LinearModel& model, const Vector& point, const Vector& prices);

}  // namespace optlab
