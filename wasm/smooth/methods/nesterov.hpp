#pragma once

#include "smooth/methods/momentum.hpp"

namespace optlab {

/// The heavy ball's step, with the gradient taken ahead. Optax and PyTorch report that point as the iterate.
struct Nesterov : Momentum {
  /// x − β v: where the velocity alone would carry x. The gradient for the step is taken here.
  template <class Number>
  Number lookAhead(Number x, const Memory<Number>& memory) const {
    return x - beta * memory.velocity;
  }

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): a rule is used only by its own type
  double stabilityLimit(double curvature) const { return 2 * (1 + beta) / ((1 + 2 * beta) * curvature); }
};

}  // namespace optlab
