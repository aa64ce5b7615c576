#include "statistics/lasso.hpp"

#include <Eigen/Cholesky>

#include "core/draws.hpp"
#include "core/text.hpp"

namespace optlab {
namespace {

Vector falling(double top, double decades, int count) {
  return Vector::LinSpaced(count, 0, -decades).unaryExpr([=](double power) {
    return (top > 0 ? top : 1) * std::pow(10, power);
  });
}

}  // namespace

Lasso::Lasso(const Matrix& x, const Vector& y)
    : gram_(x.transpose() * x),
      correlations_(x.transpose() * y),
      isWide_(x.rows() <= x.cols()),
      total_(y.squaredNorm()) {}

double Lasso::sumOfSquares(const Vector& b) const {
  return std::max(total_ + b.dot(gram_ * b - 2 * correlations_), 0.0);
}

double Lasso::optimalityError(const Vector& b, double lambda) const {
  const Vector slopes = gradient(b);
  double error = 0;
  for (Index j = 0; j < b.size(); ++j)
    error = std::max(error, std::abs(b[j] == 0 ? softThreshold(slopes[j], lambda)
                                               : slopes[j] + std::copysign(lambda, b[j])));
  return error > 0 ? error / largestLambda() : 0;
}

/// Minimise over each coefficient in turn, exactly. `fit` is its feature's correlation with the residual that
/// the other coefficients leave.
void Lasso::sweep(Vector& b, double lambda) const {
  for (Index j = 0; j < b.size(); ++j) {
    const double fit = correlations_[j] - gram_.col(j).dot(b) + gram_(j, j) * b[j];
    b[j] = gram_(j, j) > 0 ? softThreshold(fit, lambda / 2) / gram_(j, j) : 0;
  }
}

/// A gradient step on the sum of squares, and then the penalty's pull towards zero.
void Lasso::proximalStep(Vector& b, double lambda, double rate) const {
  const Vector moved = b - rate * gradient(b);
  for (Index j = 0; j < b.size(); ++j) b[j] = softThreshold(moved[j], rate * lambda);
}

/// With the signs held, the objective is quadratic. Newton's step is followed until a coefficient reaches
/// zero. The small ridge gives a step where the support has more columns than are independent.
void Lasso::solveOnSupport(Vector& b, double lambda) const {
  std::vector<int> support;
  for (int j = 0; j < b.size(); ++j) {
    if (b[j] != 0) support.push_back(j);
  }
  if (support.empty()) return;
  const Vector from = b(support);
  const Vector slopes = gradient(b)(support);
  Matrix hessian = 2 * gram_(support, support);
  hessian.diagonal() *= 1 + 1e-12;
  const Vector step = -hessian.ldlt().solve(slopes + lambda * from.cwiseSign());
  const Vector reaches = (step.cwiseProduct(from).array() < 0).select(-from.cwiseQuotient(step), 2.0);
  const double length = std::min(1.0, reaches.minCoeff());
  if (step.allFinite()) b(support) = (reaches.array() == length).select(0.0, from + length * step);
}

Vector Lasso::solve(double lambda, Vector b) const {
  for (int round = 0; round < 10'000; ++round) {
    sweep(b, lambda);
    if (optimalityError(b, lambda) <= 1e-13) break;
    solveOnSupport(b, lambda);
    if (round > 100 && optimalityError(b, lambda) <= 1e-10) break;  // rounding may allow no better
  }
  return b;
}

Matrix Lasso::path(const Vector& lambdas) const {
  Matrix rows(lambdas.size(), features());
  Vector b = Vector::Zero(features());
  for (Index k = 0; k < lambdas.size(); ++k) rows.row(k) = b = solve(lambdas[k], b);
  return rows;
}

Vector Lasso::withAtMost(int count) const {
  Vector b = Vector::Zero(features());
  double fits = largestLambda();
  double tooSmall = 1e-6 * fits;
  for (int halving = 0; halving < 20; ++halving) {
    const double lambda = std::max(std::sqrt(fits * tooSmall), fits / 3);
    const Vector next = solve(lambda, b);
    const bool isSparse = (next.array() != 0).count() <= count;
    (isSparse ? fits : tooSmall) = lambda;
    if (isSparse) b = next;
  }
  return b;
}

Matrix Lasso::ridgePath(const Vector& lambdas) const {
  const auto [values, vectors] = spectrumOf(gram_);
  const Vector rotated = vectors.transpose() * correlations_;
  Matrix rows(lambdas.size(), features());
  for (Index k = 0; k < lambdas.size(); ++k)
    rows.row(k) = vectors * (rotated.array() / (values.array() + lambdas[k])).matrix();
  return rows;
}

Vector Lasso::lambdas(int count) const { return falling(largestLambda(), isWide_ ? 2.5 : 4, count); }

Vector Lasso::ridgeLambdas(int count) const {
  return falling(100 * symmetricEigenvalues(gram_).maxCoeff(), 6, count);
}

LassoDescent::LassoDescent(Lasso lasso, double lambda, LassoMethod method)
    : lasso_(std::move(lasso)),
      lambda_(lambda),
      method_(method),
      rate_(0.5 / symmetricEigenvalues(lasso_.gram()).maxCoeff()),
      b_(Vector::Zero(lasso_.features())),
      error_(lasso_.optimalityError(b_, lambda)),
      visited_{b_} {}

bool LassoDescent::step() {
  if (method_ == LassoMethod::Coordinate) {
    lasso_.sweep(b_, lambda_);
  } else {
    lasso_.proximalStep(b_, lambda_, rate_);
  }
  error_ = lasso_.optimalityError(b_, lambda_);
  if (visited_.size() < 200) visited_.push_back(b_);
  return true;
}

Matrix LassoDescent::path() const { return stacked(visited_); }

Outcome LassoDescent::outcome(Progress progress) const {
  const auto kept = static_cast<int>((b_.array() != 0).count());
  const std::string state =
      "after " + counted(progress.steps, method_ == LassoMethod::Coordinate ? "sweep" : "step") + ", " +
      text(kept) + " of the " + counted(static_cast<int>(b_.size()), "coefficient") +
      (kept == 1 ? " is" : " are") + " not zero, and the objective is " +
      text(lasso_.objective(b_, lambda_), 7) + ".";
  const Evidence evidence{"optimality error", error_, tolerance};
  if (finished()) return {Status::Optimal, "Optimal: " + state, evidence};
  return {progress.atLimit ? Status::StepLimit : Status::Running,
          (progress.atLimit ? "Reached the step limit: " : "Running: ") + state, evidence};
}

CrossValidation crossValidate(const Dataset& data, const Vector& lambdas, int folds, bool centres,
                              std::uint32_t seed) {
  const auto rows = static_cast<int>(data.y.size());
  const std::vector<int> order = Draws(seed, 16).permutation(rows);
  Matrix errors(lambdas.size(), folds);
  for (int fold = 0; fold < folds; ++fold) {
    std::vector<int> kept;
    std::vector<int> held;
    for (int i = 0; i < rows; ++i) (i % folds == fold ? held : kept).push_back(order[i]);
    Matrix x = data.x;
    Vector y = data.y;
    if (centres) {
      x.rowwise() -= data.x(kept, Eigen::placeholders::all).colwise().mean();
      y.array() -= data.y(kept).mean();
    }
    const Matrix path = Lasso(x(kept, Eigen::placeholders::all), y(kept)).path(lambdas * kept.size() / rows);
    const Lasso test(x(held, Eigen::placeholders::all), y(held));
    for (Index k = 0; k < lambdas.size(); ++k)
      errors(k, fold) = test.sumOfSquares(path.row(k)) / static_cast<double>(held.size());
  }
  CrossValidation result{.errors = errors.rowwise().mean()};
  result.standardErrors =
      (errors.colwise() - result.errors).rowwise().norm() / std::sqrt(folds * (folds - 1.0));
  Index least = 0;
  result.errors.minCoeff(&least);
  result.best = lambdas[least];
  return result;
}

}  // namespace optlab
