#pragma once

#include "constrained/model.hpp"

namespace optlab {

/// A whole number that divides cost · x at every integer point, or 0 if there is none.
double objectiveUnit(const LinearModel& model);

/// A row that no integer point meets because its sum only takes multiples that miss its bounds, as in
/// 2x − 2y = 1; or −1. Only rows with an unbounded variable count, since branching alone would never end
/// there.
int indivisibleRow(const LinearModel& model);

}  // namespace optlab
