#pragma once

#include <Eigen/SparseCholesky>

#include "constrained/nonlinear/interior_point.hpp"

namespace optlab {

/// [P Gᵀ; G −W], for a diagonal W that changes. A small shift of the diagonal makes it quasi-definite, so
/// that any order of pivots will do; refinement then removes the shift's effect.
class KktSystem {
 public:
  KktSystem(const ConicForm& form, double balance);

  Vector factorAndSolve(const Vector& weights, const Vector& right);
  /// With the same weights.
  Vector solve(const Vector& right) const;

 private:
  double sizeOf(const Vector& residual) const;
  void factor(const Vector& weights, double shift);
  Vector residualOf(const Vector& solution, const Vector& right) const;

  Index variables_;
  double balance_;
  Eigen::SparseMatrix<double> lower_;  // shifted
  Vector curvatures_;                  // P's diagonal
  Vector shifts_;
  Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> factors_;
};

}  // namespace optlab
