#pragma once

#include <Eigen/Core>

namespace optlab {

using Index = Eigen::Index;
using Vector = Eigen::VectorXd;
using Matrix = Eigen::MatrixXd;

/// A symmetric matrix as Q diag(λ) Qᵀ, with λ ascending.
struct Spectrum {
  Vector values;
  Matrix vectors;
};

Spectrum spectrumOf(const Matrix& symmetric);

/// The x of least norm that best satisfies Ax = b, for symmetric A.
Vector solveSymmetric(const Matrix& a, const Vector& b);

/// The eigenvalues of a symmetric matrix, ascending.
Vector symmetricEigenvalues(const Matrix& matrix);

}  // namespace optlab
