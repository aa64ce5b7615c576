#pragma once

#include <cmath>

#include "core/linear_algebra.hpp"
#include "formula/formula.hpp"

namespace optlab {

/// x ← x − γ ∇V(x) + √(2γ) z, with γ = `rate` and z standard normal.
template <class Number>
Number langevinMove(Number x, Number gradient, Number z, double rate) {
  return x - rate * gradient + std::sqrt(2 * rate) * z;
}

/// The move for every coordinate of a particle. The inputs are its position, then one normal for each.
/// There is no probability where V is undefined, so a particle stays put rather than move there.
Program langevinRule(const Formula& potential, double rate);

/// That rule applied to one particle with given noise, in float64.
Vector langevinStep(const Formula& potential, double rate, const Vector& position, const Vector& noise);

}  // namespace optlab
