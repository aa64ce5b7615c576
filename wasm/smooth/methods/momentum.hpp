#pragma once

#include "smooth/rule.hpp"

namespace optlab {

/// Polyak's heavy ball. Optax and PyTorch leave η out of v, which is the same while η is constant.
struct Momentum {
  double rate;
  double beta;

  /// v ← β v + η g, and x ← x − v.
  template <class Number>
  Number step(Number x, Number g, Memory<Number>& memory) const {
    memory.velocity = beta * memory.velocity + rate * g;
    return x - memory.velocity;
  }

  /// The gradient that would move x as far as the velocity will.
  double carried(const Memory<double>& memory) const { return rate > 0 ? beta * memory.velocity / rate : 0; }
  double stabilityLimit(double curvature) const { return 2 * (1 + beta) / curvature; }
};

}  // namespace optlab
