#pragma once

#include "constrained/model.hpp"

namespace optlab {

/// The variables, with the tighter bounds that the rows imply. An integer variable's are whole.
std::vector<Variable> withImpliedBounds(const LinearModel& model);

}  // namespace optlab
