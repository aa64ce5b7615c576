#include "core/linear_algebra.hpp"

#include <Eigen/Eigenvalues>

namespace optlab {

Spectrum spectrumOf(const Matrix& symmetric) {
  const Eigen::SelfAdjointEigenSolver<Matrix> solver(symmetric);
  return {.values = solver.eigenvalues(), .vectors = solver.eigenvectors()};
}

Vector solveSymmetric(const Matrix& a, const Vector& b) {
  const auto [values, vectors] = spectrumOf(a);
  const double zero = 1e-15 * values.cwiseAbs().maxCoeff();
  const Vector along = vectors.transpose() * b;
  return vectors * (values.array().abs() > zero).select(along.cwiseQuotient(values), 0.0);
}

Vector symmetricEigenvalues(const Matrix& matrix) {
  return Eigen::SelfAdjointEigenSolver<Matrix>(matrix, Eigen::EigenvaluesOnly).eigenvalues();
}

}  // namespace optlab
