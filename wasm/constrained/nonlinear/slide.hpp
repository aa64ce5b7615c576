#pragma once

#include "constrained/nonlinear/nonlinear_model.hpp"

namespace optlab {

struct Slide {
  enum class Kind : std::uint8_t { Ends, LevelsOff, FallsForEver };

  Kind kind = Kind::Ends;
  /// Where it turns up or meets a wall, or a point far down one that falls for ever. Otherwise the start.
  Linearisation end;
};

/// A slope can pass for zero because it levels off, as that of exp(x) does. This follows one by its sign,
/// which is still known where rounding hides the fall in value. The path bends to stay on the `binding`
/// constraints, and on any others that it meets. `weights` are for summing violations.
Slide slideFrom(NonlinearModel& model, const Linearisation& from, const Vector& heading,
                const Vector& binding, const Vector& weights);

}  // namespace optlab
