#pragma once

#include <Eigen/Core>
#include <vector>

namespace optlab {

using Index = Eigen::Index;
using Vector = Eigen::VectorXd;
using Matrix = Eigen::MatrixXd;

/// Vectors of one length, as the rows of a matrix.
Matrix stacked(const std::vector<Vector>& rows);

/// A symmetric matrix as Q diag(λ) Qᵀ, with λ ascending.
struct Spectrum {
  Vector values;
  Matrix vectors;
};

Spectrum spectrumOf(const Matrix& symmetric);

/// The inverse; for a singular matrix, a generalised one.
Matrix invertSymmetric(const Matrix& a);

/// An x with Ax = b, if there is one.
Vector solveSymmetric(const Matrix& a, const Vector& b);

/// The eigenvalues of a symmetric matrix, ascending.
Vector symmetricEigenvalues(const Matrix& matrix);

}  // namespace optlab
