// How a descent ended and why, in words.
#include "core/text.hpp"
#include "smooth/curvature.hpp"
#include "smooth/descent.hpp"

namespace optlab {
namespace {

std::string describe(PointKind kind, bool ascending) {
  if (kind == PointKind::Saddle) {
    return std::string("a saddle point, not a ") + (ascending ? "maximum" : "minimum") +
           ": the Hessian is indefinite";
  }
  if (kind == PointKind::Inconclusive) return "a flat point, where the second-derivative test is silent";
  const bool isMinimum = (kind == PointKind::Minimum) != ascending;
  return isMinimum ? "a local minimum: the Hessian is positive definite"
                   : "a local maximum: the Hessian is negative definite";
}

std::string explain(const Evidence& rate) {
  return " The rate " + text(rate.value, 5) + " is above the stability limit " + text(rate.threshold, 5) +
         ", so each step overshoots along the most curved direction, by more than the one before.";
}

}  // namespace

Outcome Descent::outcome(Progress progress) const {
  const std::string after = "after " + counted(progress.steps, "step");
  const std::string& f = settings_.subject;
  const std::string undefined = f + " or its gradient is not a finite number";
  switch (stop_) {
    case Stop::Converged: return convergence(after);
    case Stop::RanAway: return divergence(after);
    case Stop::BadStart:
      return {
          .status = Status::Diverged,
          .message = "Cannot start from " + text(start_.x) + ", where " + undefined + ". Move the start."};
    case Stop::LeftDomain:
      return {.status = Status::Diverged,
              .message = "Diverged " + after + ": the next step lands on " + text(next_.x) + ", where " +
                         undefined + "."};
    case Stop::FellWithoutBound:
      return {.status = Status::Unbounded,
              .message = "Stopped " + after + ": " + f + (settings_.ascending ? " rises" : " falls") +
                         " without bound. The next step takes it past " + text(-sign() * runaway) + ".",
              .evidence = Evidence{
                  .quantity = "objective", .value = sign() * current_.value, .threshold = -sign() * runaway}};
    case Stop::Stuck:
      return {.status = Status::Stalled,
              .message = "Stalled " + after +
                         ": the method finds no step that moves the point, though the gradient has length " +
                         text(slopeAt(current_)) + ".",
              .evidence = Evidence{
                  .quantity = "gradient norm", .value = slopeAt(current_), .threshold = settings_.tolerance}};
    case Stop::None: break;
  }
  if (progress.atLimit) return atStepLimit(after);
  return {.message = "Running: " + after + ", " + f + " is " + text(sign() * current_.value) + "."};
}

Outcome Descent::convergence(const std::string& after) const {
  const bool isBlocked = isConstrained() && current_.gradient.norm() > 1e3 * settings_.tolerance;
  const std::string kind = isBlocked
                               ? "as far as the set allows: the way down leads out of it"
                               : describe(secondDerivativeTest(*problem_, current_), settings_.ascending);
  return {.status = Status::Converged,
          .message = "Converged " + after + " to " + text(current_.x) + ". This is " + kind + ".",
          .evidence = Evidence{
              .quantity = "gradient norm", .value = slopeAt(current_), .threshold = settings_.tolerance}};
}

/// The rate and its limit, if the curvature at the current point is too strong for it.
std::optional<Evidence> Descent::instability() const {
  const Vector eigenvalues = curvatureOf(problem_->hessian(current_.x)).eigenvalues;
  if (eigenvalues.size() == 0 || eigenvalues.maxCoeff() <= 0) return {};
  const auto limit = method_->stabilityLimit(eigenvalues.maxCoeff());
  if (!limit || settings_.method.rate <= *limit * (1 + 1e-12)) return {};
  return Evidence{.quantity = "rate", .value = settings_.method.rate, .threshold = *limit};
}

Outcome Descent::divergence(const std::string& after) const {
  const auto rate = instability();
  const std::string what = "Diverged: " + after + ", " + settings_.subject + " has gone from " +
                           text(sign() * start_.value) + " to " + text(sign() * current_.value) + ".";
  if (rate) return {.status = Status::Diverged, .message = what + explain(*rate), .evidence = rate};
  return {.status = Status::Diverged,
          .message = what + " The next step would pass " + text(runaway) + ". Try a smaller rate.",
          .evidence = Evidence{
              .quantity = "objective", .value = sign() * current_.value, .threshold = sign() * runaway}};
}

Outcome Descent::atStepLimit(const std::string& after) const {
  const auto rate = instability();
  const bool worsening = current_.value - previous_.value > 1e-9 * std::abs(previous_.value);
  // On a quadratic, instability is proof. Elsewhere the path may yet find gentler ground, unless it is far
  // gone.
  const bool farGone = (current_.x - start_.x).norm() > 100 * (1 + start_.x.norm());
  if (rate && worsening && (problem_->isQuadratic() || farGone)) return divergence(after);

  const double slope = slopeAt(current_);
  std::string message =
      "Reached the step limit: " + after + ", " + settings_.subject + " is " + text(sign() * current_.value) +
      (isConstrained() ? " and the projected gradient has length " : " and the gradient has length ") +
      text(slope) + ".";
  if (rate)
    message +=
        " It cannot settle here: the rate is above the stability limit " + text(rate->threshold, 5) + ".";
  return {.status = Status::StepLimit,
          .message = message,
          .evidence = Evidence{.quantity = "gradient norm", .value = slope, .threshold = threshold_}};
}

}  // namespace optlab
