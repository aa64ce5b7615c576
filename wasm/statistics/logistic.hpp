#pragma once

#include <cmath>

#include "core/window.hpp"
#include "smooth/problem.hpp"

namespace optlab {

inline double sigmoid(double z) { return 1 / (1 + std::exp(-z)); }

/// Σ log(1 + eᶻ) − y z, with z = Xb and y in {0, 1}: a sum, with no penalty and no implicit intercept.
class LogisticLoss final : public Problem {
 public:
  LogisticLoss(Matrix x, const Vector& y) : x_(std::move(x)), signs_(2 * y.array() - 1) {}

  void evaluate(Iterate& point) override;
  Matrix hessian(const Vector& b) override;
  bool isConvex() const override { return true; }

  /// p (1 − p) for each row.
  Vector weights(const Vector& b) const;
  /// Positive for each row that b puts on the right side.
  Vector margins(const Vector& b) const { return signs_.cwiseProduct(x_ * b); }
  const Matrix& x() const { return x_; }

  /// The loss over a window of the coefficients 1 and 2, or of the only two, with the rest as in b. Top row
  /// first.
  Matrix slice(const Vector& b, Window window, int cells) const;

 private:
  Matrix x_;
  Vector signs_;
};

struct LogisticFit {
  /// Some boundary has no row on its wrong side, so the loss falls for ever and there is no optimum.
  bool isSeparable = false;
  Vector coefficients;  // the optimum; if separable, such a boundary
  double loss = 0;
  Vector standardErrors;  // empty unless the optimum is unique
};

LogisticFit fitLogistic(const Matrix& x, const Vector& y);

}  // namespace optlab
