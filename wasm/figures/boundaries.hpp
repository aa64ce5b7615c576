#pragma once

#include "constrained/nonlinear/nonlinear_model.hpp"
#include "core/window.hpp"
#include "figures/image.hpp"

namespace optlab {

struct Boundaries {
  /// For each constraint, where it holds exactly, as rows (x, y, x, y) of short segments.
  std::vector<Matrix> curves;
  /// `veil` where an inequality is broken or undefined, and clear elsewhere.
  Image infeasible;
};

/// Of constraints in two variables.
Boundaries boundariesOf(const std::vector<NonlinearConstraint>& constraints, Window window, Colour veil);

}  // namespace optlab
