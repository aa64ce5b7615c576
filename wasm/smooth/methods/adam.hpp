#pragma once

#include "smooth/rule.hpp"

namespace optlab {

/// ε is outside the root, as in Kingma and Ba's paper, Optax and PyTorch.
struct Adam {
  double rate;
  double beta1;
  double beta2;
  double epsilon;

  /// m and G are moving averages of g and g². Each is divided by the total weight in it so far, 1 − βᵏ,
  /// which is the same average taken of 1. Then x ← x − η m̂ / (√Ĝ + ε).
  template <class Number>
  Number step(Number x, Number g, Memory<Number>& memory) const {
    memory.velocity = beta1 * memory.velocity + (1 - beta1) * g;
    memory.squares = beta2 * memory.squares + (1 - beta2) * g * g;
    memory.velocityWeight = beta1 * memory.velocityWeight + (1 - beta1);
    memory.squaresWeight = beta2 * memory.squaresWeight + (1 - beta2);
    return x - effectiveRate(memory) * memory.velocity / memory.velocityWeight;
  }

  template <class Number>
  Number effectiveRate(const Memory<Number>& memory) const {
    using std::sqrt;
    return rate / (sqrt(memory.squares / memory.squaresWeight) + epsilon);
  }

  double carried(const Memory<double>& memory) const { return beta1 * memory.velocity; }
};

}  // namespace optlab
