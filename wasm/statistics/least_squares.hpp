#pragma once

#include "smooth/problem.hpp"

namespace optlab {

/// E(b) = ‖Xb − y‖²: a sum, with no ½ and no implicit intercept.
/// With X = QR it is ‖Rb − Qᵀy‖² plus a constant, so a step costs the same however many rows there are.
class SumOfSquares final : public Problem {
 public:
  SumOfSquares(const Matrix& x, const Vector& y);

  void evaluate(Iterate& point) override;
  Matrix hessian(const Vector& /*b*/) override { return 2 * r_.transpose() * r_; }
  bool isQuadratic() const override { return true; }

  double valueAt(const Vector& b) const { return (r_ * b - projected_).squaredNorm() + unreachable_; }
  const Matrix& r() const { return r_; }
  const Vector& projected() const { return projected_; }
  Index rows() const { return rows_; }

 private:
  Index rows_;
  Matrix r_;
  Vector projected_;    // Qᵀy, as far as R has rows
  double unreachable_;  // the squared length of the rest of Qᵀy
  Vector residual_;
};

struct ClosedForm {
  Vector coefficients;  // of least norm, where several fit equally well
  double sumOfSquares = 0;
  int rank = 0;
};

ClosedForm solveLeastSquares(const SumOfSquares& problem);

/// The path db/dt = −∇E(b) from b = 0, which gradient descent follows as its rate goes to 0.
class GradientFlow {
 public:
  GradientFlow(const SumOfSquares& problem, int rank);

  Vector at(double time) const;

  /// The largest and smallest nonzero eigenvalues of XᵀX.
  double fastest() const { return eigenvalues_.size() > 0 ? eigenvalues_.maxCoeff() : 0; }
  double slowest() const { return eigenvalues_.size() > 0 ? eigenvalues_.minCoeff() : 0; }

 private:
  Vector eigenvalues_;
  Matrix modes_;  // column i is the limit's component along eigenvector i
};

}  // namespace optlab
