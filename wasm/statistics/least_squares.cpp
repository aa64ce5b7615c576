#include "statistics/least_squares.hpp"

#include <Eigen/QR>
#include <Eigen/SVD>
#include <algorithm>
#include <limits>

namespace optlab {
namespace {

using Qr = Eigen::HouseholderQR<Matrix>;
using Svd = Eigen::JacobiSVD<Matrix, Eigen::ComputeFullU | Eigen::ComputeFullV | Eigen::NoQRPreconditioner>;

/// Removes from `b` its component in the null space. `nullSpace` is given in units where columns have
/// length 1; rounding there would be magnified by going back, so entries at its level are taken as 0.
Vector withoutNullComponent(const Vector& b, const Matrix& nullSpace, const Vector& lengths) {
  const Matrix cleaned = (nullSpace.array().abs() > 1e-12).select(nullSpace, 0.0);
  const Qr qr(lengths.cwiseInverse().asDiagonal() * cleaned);
  Vector rotated = qr.householderQ().transpose() * b;
  rotated.head(nullSpace.cols()).setZero();
  return qr.householderQ() * rotated;
}

}  // namespace

SumOfSquares::SumOfSquares(const Matrix& x, const Vector& y)
    : rows_(x.rows()),
      r_(Matrix::Zero(x.cols(), x.cols())),
      projected_(Vector::Zero(x.cols())),
      residual_(x.cols()) {
  const Index kept = std::min(x.rows(), x.cols());
  const Qr qr(x);
  const Vector rotated = qr.householderQ().transpose() * y;
  r_.topRows(kept) = qr.matrixQR().topRows(kept).triangularView<Eigen::Upper>();
  projected_.head(kept) = rotated.head(kept);
  unreachable_ = rotated.tail(x.rows() - kept).squaredNorm();
}

void SumOfSquares::evaluate(Iterate& point) {
  residual_.noalias() = r_.lazyProduct(point.x) - projected_;
  point.value = residual_.squaredNorm() + unreachable_;
  point.gradient.noalias() = 2 * r_.transpose().lazyProduct(residual_);
}

ClosedForm solveLeastSquares(const SumOfSquares& problem) {
  // Rank must not depend on units, so it is judged with every column scaled to length 1.
  const Matrix& r = problem.r();
  const Vector lengths =
      r.colwise().norm().unaryExpr([](double length) { return length > 0 ? length : 1.0; });
  Svd svd(r * lengths.cwiseInverse().asDiagonal());
  svd.setThreshold(std::numeric_limits<double>::epsilon() *
                   static_cast<double>(std::max(problem.rows(), r.cols())));
  const Index rank = svd.rank();

  Vector b;
  if (rank == r.cols()) {
    b = r.triangularView<Eigen::Upper>().solve(problem.projected());
  } else {
    b = svd.solve(problem.projected()).cwiseQuotient(lengths);
    const Vector shortest = withoutNullComponent(b, svd.matrixV().rightCols(r.cols() - rank), lengths);
    // Columns that are only nearly dependent make a long move along them costly; the fit comes first.
    const double slack = 1e-12 * problem.projected().squaredNorm();
    if (problem.valueAt(shortest) <= problem.valueAt(b) + slack) b = shortest;
  }
  return {.coefficients = b, .sumOfSquares = problem.valueAt(b), .rank = static_cast<int>(rank)};
}

GradientFlow::GradientFlow(const SumOfSquares& problem, int rank) {
  const Svd svd(problem.r());
  const Index kept = std::min<Index>(rank, (svd.singularValues().array() > 0).count());
  const Vector singular = svd.singularValues().head(kept);
  const Vector limits =
      (svd.matrixU().leftCols(kept).transpose() * problem.projected()).cwiseQuotient(singular);
  eigenvalues_ = singular.cwiseAbs2();
  modes_ = svd.matrixV().leftCols(kept) * limits.asDiagonal();
}

/// Each mode approaches its limit as 1 − exp(−2λt).
Vector GradientFlow::at(double time) const {
  return modes_ * eigenvalues_.unaryExpr([time](double lambda) { return -std::expm1(-2 * lambda * time); });
}

}  // namespace optlab
