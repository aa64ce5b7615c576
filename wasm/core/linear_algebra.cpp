#include "core/linear_algebra.hpp"

#include <Eigen/Eigenvalues>

namespace optlab {

Matrix stacked(const std::vector<Vector>& rows) {
  Matrix matrix(rows.size(), rows.empty() ? 0 : rows[0].size());
  for (Index k = 0; k < matrix.rows(); ++k) matrix.row(k) = rows[k];
  return matrix;
}

Spectrum spectrumOf(const Matrix& symmetric) {
  const Eigen::SelfAdjointEigenSolver<Matrix> solver(symmetric);
  return {.values = solver.eigenvalues(), .vectors = solver.eigenvectors()};
}

Matrix invertSymmetric(const Matrix& a) {
  if (!a.allFinite()) return Matrix::Constant(a.rows(), a.cols(), NAN);
  // With a unit diagonal, variables in very different units do not make the matrix look singular.
  const Vector scales =
      a.diagonal().unaryExpr([](double entry) { return entry > 0 ? 1 / std::sqrt(entry) : 1.0; });
  const bool isScalable = (a.diagonal().array() > 0).all();
  const Matrix balanced = isScalable ? Matrix(scales.asDiagonal() * a * scales.asDiagonal()) : a;
  auto [values, vectors] = spectrumOf(balanced);
  if (isScalable) vectors = scales.asDiagonal() * vectors;
  const double zero = 1e-14 * values.cwiseAbs().maxCoeff();
  const Matrix divided =
      vectors *
      values.unaryExpr([=](double value) { return std::abs(value) > zero ? 1 / value : 0; }).asDiagonal();
  return divided * vectors.transpose();
}

Vector solveSymmetric(const Matrix& a, const Vector& b) { return invertSymmetric(a) * b; }

Vector symmetricEigenvalues(const Matrix& matrix) {
  return Eigen::SelfAdjointEigenSolver<Matrix>(matrix, Eigen::EigenvaluesOnly).eigenvalues();
}

}  // namespace optlab
