#pragma once

#include <optional>

#include "constrained/nonlinear/nonlinear_model.hpp"

namespace optlab {

struct Slide {
  /// Where the slope ends, or meets a constraint. Absent if it does so at once, or never.
  std::optional<Linearisation> end;
  /// It fades away, and nothing stops it.
  bool levelsOff = false;
};

/// A slope can pass for zero because it levels off, as that of exp(x) does. This follows one by its sign,
/// which is still known where rounding hides the fall in value. `weights` are the constraints'.
Slide slideFrom(NonlinearModel& model, const Linearisation& from, const Vector& heading,
                const Vector& weights);

}  // namespace optlab
