#pragma once

#include "smooth/methods/adagrad.hpp"

namespace optlab {

/// AdaGrad that forgets.
struct RmsProp {
  double rate;
  double decay;
  double epsilon;

  /// G ← ρ G + (1 − ρ) g², with ρ = `decay`, and x ← x − η g / √(G + ε).
  template <class Number>
  Number step(Number x, Number g, Memory<Number>& memory) const {
    memory.squares = decay * memory.squares + (1 - decay) * g * g;
    return x - effectiveRate(memory) * g;
  }

  template <class Number>
  Number effectiveRate(const Memory<Number>& memory) const {
    return AdaGrad{rate, epsilon}.effectiveRate(memory);
  }
};

}  // namespace optlab
