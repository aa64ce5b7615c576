#pragma once

#include <array>
#include <string_view>

#include "core/driver.hpp"
#include "statistics/simulate.hpp"

namespace optlab {

/// The minimiser of ½ (b − z)² + threshold · |b|.
inline double softThreshold(double z, double threshold) {
  return z > threshold ? z - threshold : z < -threshold ? z + threshold : 0;
}

/// ‖Xb − y‖² + λ‖b‖₁: a sum, with no ½ and no intercept. It keeps XᵀX, so a sweep's cost is free of the rows.
class Lasso {
 public:
  Lasso(const Matrix& x, const Vector& y);

  Index features() const { return gram_.rows(); }
  /// The least λ that gives b = 0.
  double largestLambda() const { return 2 * correlations_.lpNorm<Eigen::Infinity>(); }
  double sumOfSquares(const Vector& b) const;
  double objective(const Vector& b, double lambda) const { return sumOfSquares(b) + lambda * b.lpNorm<1>(); }
  /// Of the sum of squares.
  Vector gradient(const Vector& b) const { return 2 * (gram_ * b - correlations_); }
  /// How far zero is from the subdifferential, as a share of `largestLambda`.
  double optimalityError(const Vector& b, double lambda) const;
  const Matrix& gram() const { return gram_; }

  void sweep(Vector& b, double lambda) const;
  void proximalStep(Vector& b, double lambda, double rate) const;

  /// The optimum, from a start near it.
  Vector solve(double lambda, Vector b) const;
  /// A row for each λ. They should fall, since each solution starts the next.
  Matrix path(const Vector& lambdas) const;
  /// The last solution on the path before it has more than `count` coefficients that are not zero.
  Vector withAtMost(int count) const;
  /// The path for the penalty λ‖b‖².
  Matrix ridgePath(const Vector& lambdas) const;
  /// From `largestLambda` down by a factor of 10,000, evenly on a log scale. With no more rows than features
  /// the
  /// factor is 300, since by then the fit passes almost through the data.
  Vector lambdas(int count) const;
  /// The same for ridge, from a hundred times the largest eigenvalue of XᵀX down by a factor of a million.
  Vector ridgeLambdas(int count) const;

 private:
  void solveOnSupport(Vector& b, double lambda) const;

  Matrix gram_;
  Vector correlations_;  // Xᵀy
  bool isWide_;
  double total_;  // yᵀy
};

enum class LassoMethod : std::uint8_t { Coordinate, Proximal };

constexpr auto namesOf(LassoMethod /*tag*/) {
  return std::to_array<std::string_view>({"coordinate", "proximal"});
}

/// One of the two methods, from zero.
class LassoDescent {
 public:
  LassoDescent(Lasso lasso, double lambda, LassoMethod method);

  bool step();
  bool finished() const { return error_ <= tolerance; }
  Outcome outcome(Progress progress) const;

  const Vector& coefficients() const { return b_; }
  /// 1/L, for the proximal steps.
  double rate() const { return rate_; }
  /// A row for each of the first steps, from the start.
  Matrix path() const;

 private:
  static constexpr double tolerance = 1e-11;

  Lasso lasso_;
  double lambda_;
  LassoMethod method_;
  double rate_;
  Vector b_;
  double error_;
  std::vector<Vector> visited_;
};

struct CrossValidation {
  Vector errors;  // the mean squared error on held-out rows, for each λ
  Vector standardErrors;
  double best = 0;  // the λ with the least
};

/// Each fold's λ is in proportion to its rows. With `centres`, each fold has its own intercept.
CrossValidation crossValidate(const Dataset& data, const Vector& lambdas, int folds, bool centres,
                              std::uint32_t seed);

}  // namespace optlab
