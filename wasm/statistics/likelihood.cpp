#include "statistics/likelihood.hpp"

#include <numbers>

#include "core/input_error.hpp"
#include "core/text.hpp"

namespace optlab {
namespace {

// An outcome that never occurred contributes nothing, even where its chance is 0.
double timesLog(double count, double t) { return count == 0 ? 0 : count * std::log(t); }
double over(double count, double t) { return count == 0 ? 0 : count / t; }

}  // namespace

Likelihood::Likelihood(const std::string& model, const Vector& data)
    : count_(static_cast<double>(data.size())), sum_(data.sum()) {
  if (model == "bernoulli") {
    model_ = Model::Bernoulli;
    count_ = data.sum();
    sum_ = data[0];
    if (count_ == 0) throw InputError("heads", "There must be at least one toss.");
  } else if (model == "poisson") {
    model_ = Model::Poisson;
    for (const double x : data) {
      if (x < 0 || x != std::round(x))
        throw InputError("data", "Counts are whole numbers, 0 or more, and " + text(x, 10) + " is not.");
      logFactorials_ += std::lgamma(x + 1);
    }
  } else if (data.minCoeff() < data.maxCoeff()) {
    variance_ = (data.array() - data.mean()).square().mean();
  }
}

Vector Likelihood::estimate() const {
  if (model_ == Model::Normal) return Eigen::Vector2d(sum_ / count_, std::sqrt(variance_));
  return Vector::Constant(1, sum_ / count_);
}

double Likelihood::standardError() const {
  const double t = sum_ / count_;
  if (model_ == Model::Bernoulli) return std::sqrt(t * (1 - t) / count_);
  return std::sqrt((model_ == Model::Poisson ? t : variance_) / count_);
}

Outcome Likelihood::outcome() const {
  const std::string peak = "The likelihood is greatest at " + text(sum_ / count_);
  if (standardError() > 0)
    return {.status = Status::Optimal, .message = peak + ", where the slope of its logarithm is zero."};
  if (model_ != Model::Normal)
    return {.status = Status::Optimal,
            .message = peak + ", at the edge of what is allowed. The slope there is not zero."};
  return {.status = Status::NoOptimum,
          .message =
              "All the values are equal, so the likelihood grows without bound as the standard deviation "
              "shrinks to 0."};
}

double Likelihood::value(double t) const {
  if (model_ == Model::Bernoulli)
    return t < 0 || t > 1 ? NAN : timesLog(sum_, t) + timesLog(count_ - sum_, 1 - t);
  if (model_ == Model::Poisson) return t < 0 ? NAN : timesLog(sum_, t) - count_ * t - logFactorials_;
  const double gap = t - sum_ / count_;
  return -count_ / 2 * (std::log(2 * std::numbers::pi * variance_) + 1 + gap * gap / variance_);
}

double Likelihood::slope(double t) const {
  if (std::isnan(value(t))) return NAN;
  if (model_ == Model::Bernoulli) return over(sum_, t) - over(count_ - sum_, 1 - t);
  return model_ == Model::Poisson ? over(sum_, t) - count_ : (sum_ - count_ * t) / variance_;
}

Matrix Likelihood::curves(const Vector& ts) const {
  const double peak = value(sum_ / count_);
  Matrix rows(3, ts.size());
  for (Index i = 0; i < ts.size(); ++i)
    rows.col(i) = Eigen::Vector3d(value(ts[i]), slope(ts[i]), std::exp(value(ts[i]) - peak));
  return rows;
}

}  // namespace optlab
