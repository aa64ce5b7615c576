#pragma once

#include <cmath>

#include "inference/scheme.hpp"

namespace optlab {

/// x ← x − γ ∇V(x) + √(2γ) z, with γ = `rate` and z standard normal.
template <class Number>
Number langevinMove(const Number& x, const Number& gradient, const Number& z, double rate) {
  return x - rate * gradient + std::sqrt(2 * rate) * z;
}

/// A point, with the potential and its gradient there.
template <class Number>
struct Site {
  std::vector<Number> x;
  Number value;
  std::vector<Number> gradient;
};

/// log of π(y) q(x | y) / π(x) q(y | x), where q(y | x) = N(x − γ ∇V(x), 2γ) is Langevin's move.
/// The two squares in q are multiplied out, so that γ divides nothing.
template <class Number>
Number logAcceptance(const Site<Number>& from, const Site<Number>& to, double rate) {
  Number sum = from.value - to.value;
  for (std::size_t k = 0; k < from.x.size(); ++k) {
    const Number meanSlope = 0.5 * (from.gradient[k] + to.gradient[k]);
    sum = sum + meanSlope * (to.x[k] - from.x[k] + 0.5 * rate * (from.gradient[k] - to.gradient[k]));
  }
  return sum;
}

Scheme langevin(const Potential& potential, double rate);

/// Langevin's move is only a proposal. The tally is how many a particle has accepted.
Scheme mala(const Potential& potential, double rate);

}  // namespace optlab
