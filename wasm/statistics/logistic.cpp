#include "statistics/logistic.hpp"

#include <algorithm>

#include "smooth/method.hpp"

namespace optlab {
namespace {

/// log(1 + e⁻ᵐ), for a margin of any size.
double lossOf(double margin) { return std::max(-margin, 0.0) + std::log1p(std::exp(-std::abs(margin))); }

/// Whether moving for ever along `direction` helps some row and, up to rounding, harms none.
bool separates(const LogisticLoss& loss, const Vector& direction) {
  const Vector margins = loss.margins(direction);
  return margins.maxCoeff() > 1e-3 && margins.minCoeff() >= -1e-9 * margins.maxCoeff();
}

}  // namespace

void LogisticLoss::evaluate(Iterate& point) {
  const Vector margin = margins(point.x);
  point.value = margin.unaryExpr(&lossOf).sum();
  point.gradient = -x_.transpose() * signs_.cwiseProduct((-margin).unaryExpr(&sigmoid));  // Xᵀ(p − y)
}

Vector LogisticLoss::weights(const Vector& b) const {
  return margins(b).unaryExpr([](double z) { return sigmoid(z) * sigmoid(-z); });
}

/// XᵀWX, with the weights p (1 − p) on the diagonal of W. Newton's method with this Hessian is IRLS.
Matrix LogisticLoss::hessian(const Vector& b) {
  const Matrix weighted = weights(b).asDiagonal() * x_;
  return x_.transpose() * weighted;
}

Matrix LogisticLoss::slice(const Vector& b, Window window, int cells) const {
  const Index at = b.size() > 2 ? 1 : 0;
  Vector rest = b;
  rest.segment(at, 2).setZero();
  const Vector fixed = margins(rest);
  const Vector first = signs_.cwiseProduct(x_.col(at));
  const Vector second = signs_.cwiseProduct(x_.col(at + 1));
  return tabulate(window, cells, [&](double across, double up) {
    return (fixed + across * first + up * second).unaryExpr(&lossOf).sum();
  });
}

LogisticFit fitLogistic(const Matrix& x, const Vector& y) {
  // Columns are brought to one size, so that neither the steps nor the verdict depend on units.
  const Vector scales =
      x.cwiseAbs().colwise().maxCoeff().unaryExpr([](double size) { return size > 0 ? size : 1.0; });
  LogisticLoss loss(x * scales.cwiseInverse().asDiagonal(), y);
  const auto newton = makeMethod({.name = "newton", .rate = 1, .search = "backtracking"});
  Iterate current = loss.at(Vector::Zero(x.cols()));
  Iterate next = current;
  // With rows on the boundary itself no iterate separates, but the steps come to point along a direction that
  // does.
  for (int step = 0; step < 200; ++step) {
    newton->step(loss, current, next);
    const Vector move = next.x - current.x;
    for (const Vector& direction : {next.x, move}) {
      if (separates(loss, direction))
        return {.isSeparable = true, .coefficients = direction.cwiseQuotient(scales)};
    }
    current = next;
    if (loss.margins(move).cwiseAbs().maxCoeff() < 1e-11) break;
  }

  LogisticFit fit{.coefficients = current.x.cwiseQuotient(scales), .loss = current.value};
  const Matrix hessian = loss.hessian(current.x);
  const Vector eigenvalues = symmetricEigenvalues(hessian);
  if (eigenvalues.minCoeff() > 1e-13 * eigenvalues.maxCoeff()) {
    fit.standardErrors = invertSymmetric(hessian).diagonal().cwiseSqrt().cwiseQuotient(scales);
  }
  return fit;
}

}  // namespace optlab
