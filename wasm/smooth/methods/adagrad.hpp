#pragma once

#include "smooth/rule.hpp"

namespace optlab {

/// ε is inside the root, as in Optax. PyTorch has it outside.
struct AdaGrad {
  double rate;
  double epsilon;

  /// G ← G + g², and x ← x − η g / √(G + ε).
  template <class Number>
  Number step(Number x, Number g, Memory<Number>& memory) const {
    memory.squares = memory.squares + g * g;
    return x - effectiveRate(memory) * g;
  }

  template <class Number>
  Number effectiveRate(const Memory<Number>& memory) const {
    using std::sqrt;
    return rate / sqrt(memory.squares + epsilon);
  }
};

}  // namespace optlab
