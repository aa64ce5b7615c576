#pragma once

#include <functional>

#include "core/linear_algebra.hpp"

namespace optlab {

/// The terms of Σ weight · ρ(y − x · θ), where ρ is convex, and linear on each side of 0.
struct WeightedRows {
  Matrix x;
  Vector y;
  Vector weights;
};

/// Solves a problem of many rows by solving a few small ones, after Portnoy and Koenker. A fit to a sample
/// shows which rows are far above or below, and each such group is replaced by its mean. That can only lower
/// the loss, and leaves it alone if they stay on their sides. So once they do, the answer is exact.
///
/// `fit` gives θ, or nothing if it fails. Its last call is the one that counts, and the result says for each
/// row which of that call's rows stood for it.
std::vector<int> sift(const Matrix& x, const Vector& y,
                      const std::function<Vector(const WeightedRows&)>& fit);

}  // namespace optlab
