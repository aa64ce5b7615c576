#include "statistics/regression.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace optlab {
namespace {

Vector scalesOf(const Matrix& x, bool scaling) {
  if (!scaling) return Vector::Ones(x.cols());
  const Vector rootMeanSquares = x.colwise().norm() / std::sqrt(x.rows());
  return (rootMeanSquares.array() > 0).select(rootMeanSquares, 1.0);
}

}  // namespace

Regression::Regression(const Matrix& x, const Vector& y, RegressionSettings settings)
    : settings_(settings),
      scales_(scalesOf(x, settings.scaling)),
      problem_(x * scales_.cwiseInverse().asDiagonal(), y),
      closedForm_(solveLeastSquares(settings.scaling ? SumOfSquares(x, y) : problem_)),
      flow_(problem_, closedForm_.rank),
      run_(std::make_unique<SumOfSquares>(problem_), Vector::Zero(x.cols()), descentSettings(),
           settings.steps) {}

/// The distance to the solution is at most ‖∇E‖ / 2λ_min, so this tolerance gives twelve digits of it.
DescentSettings Regression::descentSettings() const {
  const double size = closedForm_.coefficients.cwiseProduct(scales_).norm();
  return {.method = {.name = "gd", .rate = rate()},
          .tolerance = 1e-12 * size * 2 * flow_.slowest(),
          .subject = "the summed squared error"};
}

Fit Regression::closedForm() const {
  return {.coefficients = closedForm_.coefficients,
          .sumOfSquares = closedForm_.sumOfSquares,
          .meanSquaredError = closedForm_.sumOfSquares / static_cast<double>(problem_.rows())};
}

Fit Regression::fitAt(const Vector& scaled) const {
  const double sum = problem_.valueAt(scaled);
  return {.coefficients = scaled.cwiseQuotient(scales_),
          .sumOfSquares = sum,
          .meanSquaredError = sum / static_cast<double>(problem_.rows())};
}

FitHistory Regression::descentHistory() const {
  const Path path = run_.path();
  return {.steps = path.steps,
          .coefficients = scales_.cwiseInverse().asDiagonal() * path.points.transpose(),
          .meanSquaredErrors = path.values / problem_.rows()};
}

FitHistory Regression::flowHistory() const {
  constexpr Index samples = 200;
  // Closer together at the start, where the fast modes die out.
  FitHistory history{.steps = Vector::LinSpaced(samples, 0, 1).array().cube() * steps(),
                     .coefficients = Matrix(scales_.size(), samples),
                     .meanSquaredErrors = Vector(samples)};
  for (Index i = 0; i < samples; ++i) {
    const Fit fit = fitAt(flow_.at(rate() * history.steps[i]));
    history.coefficients.col(i) = fit.coefficients;
    history.meanSquaredErrors[i] = fit.meanSquaredError;
  }
  return history;
}

Outcome Regression::outcome() const {
  Outcome outcome = run_.outcome();
  const std::string after = "after " + counted(steps(), "step");
  const std::string errors = "descent has a mean squared error of " + text(descent().meanSquaredError) +
                             ", against " + text(closedForm().meanSquaredError) + " for the closed form.";
  if (outcome.status == Status::Converged)
    outcome.message = "Converged: " + after + ", descent " +
                      (rank() < scales_.size() ? "fits as well as" : "agrees with") + " the closed form.";
  if (outcome.status == Status::Stalled)
    outcome.message = "Stalled: " + after + " the steps are too small to count, and " + errors;
  if (outcome.status == Status::StepLimit) {
    outcome.message = "Reached the step limit: " + after + ", " + errors;
    if (rate() > stabilityLimit()) {
      outcome.message +=
          " It will diverge: the rate is above the stability limit " + text(stabilityLimit(), 5) + ".";
    }
  }
  if (rank() < scales_.size()) {
    outcome.message += " Only " + text(rank()) + " of the " +
                       counted(static_cast<int>(scales_.size()), "column") +
                       " are independent, so other coefficients fit as well as these.";
  }
  return outcome;
}

}  // namespace optlab
