#pragma once

#include "constrained/model.hpp"

namespace optlab {

/// The least ‖Xb − y‖₁, with |b_j| ≤ M z_j and Σ z ≤ k. The coefficients b are the first variables.
/// The first `exempt` of them, such as an intercept, have no z.
LinearModel absoluteSubsetModel(const Matrix& x, const Vector& y, int k, double bigM, int exempt = 0);

}  // namespace optlab
