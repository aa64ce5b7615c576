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

std::string explain(const Evidence& rate, bool holdsEverywhere) {
  return " The rate " + text(rate.value, 5) + " is above the stability limit " + text(rate.threshold, 5) +
         (holdsEverywhere ? "" : " at the start") +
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
                         " without bound, as far as numbers can follow it. The next step reaches " +
                         text(sign() * std::max(next_.value, -runaway)) + ".",
              .evidence = Evidence{
                  .quantity = "objective", .value = sign() * current_.value, .threshold = -sign() * runaway}};
    case Stop::Stuck:
      return {.status = Status::Stalled,
              .message = "Stalled " + after + ": the method finds no step that moves the point, though " +
                         slopeInWords() + ".",
              .evidence = Evidence{
                  .quantity = "gradient norm", .value = slopeAt(current_), .threshold = settings_.tolerance}};
    case Stop::None: break;
  }
  if (progress.atLimit) return atStepLimit(after);
  return {.message = "Running: " + after + ", " + f + " is " + text(sign() * current_.value) + "."};
}

std::string Descent::slopeInWords() const {
  return (isConstrained() ? "the projected gradient has length " : "the gradient has length ") +
         text(slopeAt(current_));
}

Outcome Descent::convergence(const std::string& after) const {
  const std::string where = after + " to " + text(current_.x) + ". ";
  const Evidence slope{
      .quantity = "gradient norm", .value = slopeAt(current_), .threshold = settings_.tolerance};
  if (isConstrained() && current_.gradient.norm() > 1e3 * settings_.tolerance) {
    const Vector eigenvalues = curvatureAt(*problem_, current_.x).eigenvalues;
    const bool curvesDown = eigenvalues.size() == 0 || eigenvalues.minCoeff() < 0;
    return {.status = Status::Converged,
            .message = "Converged " + where +
                       "The gradient is not zero, but no direction within the set slopes down." +
                       (curvesDown ? " The function is not convex here, so this need not be a minimum." : ""),
            .evidence = slope};
  }
  if (const auto step = levellingOff(*problem_, current_)) {
    return {
        .status = Status::Stalled,
        .message =
            "Stalled " + after + " at " + text(current_.x) +
            ". The gradient has faded, but no critical point is near: the function may level off for ever.",
        .evidence = step};
  }
  const PointKind found = secondDerivativeTest(*problem_, current_);
  const bool isWalledIn = found != PointKind::Minimum && isAtWall();
  const std::string kind =
      problem_->hasKinkAt(current_.x) ? "at a kink, where derivatives cannot tell whether it is an optimum"
      : isWalledIn
          ? "a critical point at the edge of the set, where the Hessian cannot tell whether it is an optimum"
      : found == PointKind::Minimum && problem_->isConvex()
          ? "the global minimum, since the function is convex"
          : describe(found, settings_.ascending);
  return {.status = Status::Converged,
          .message = "Converged " + where + "This is " + kind + ".",
          .evidence = slope};
}

/// The rate and its limit, if the curvature at the point is too strong for it.
std::optional<Evidence> Descent::instability(const Iterate& point) const {
  if (!method_->stabilityLimit(1)) return {};
  const Vector eigenvalues = curvatureAt(*problem_, point.x).eigenvalues;
  if (eigenvalues.size() == 0 || eigenvalues.maxCoeff() <= 0) return {};
  const auto limit = method_->stabilityLimit(eigenvalues.maxCoeff());
  if (!limit || settings_.method.rate <= *limit * (1 + 1e-12)) return {};
  return Evidence{.quantity = "rate", .value = settings_.method.rate, .threshold = *limit};
}

Outcome Descent::divergence(const std::string& after) const {
  const auto rate = instability(start_);  // the limit where the run blew up would be absurdly small
  const std::string what = "Diverged: " + after + ", " + settings_.subject + " has gone from " +
                           text(sign() * start_.value) + " to " + text(sign() * current_.value) + ".";
  if (rate)
    return {.status = Status::Diverged,
            .message = what + explain(*rate, problem_->isQuadratic()),
            .evidence = rate};
  return {.status = Status::Diverged,
          .message = what + " The steps keep growing. Try a smaller rate.",
          .evidence = Evidence{
              .quantity = "objective", .value = sign() * current_.value, .threshold = sign() * runaway}};
}

Outcome Descent::atStepLimit(const std::string& after) const {
  const auto rate = instability(current_);
  const bool worsening = current_.value - previous_.value > 1e-9 * std::abs(previous_.value);
  // On a quadratic, instability is proof. Elsewhere the path may yet find gentler ground, unless it is far
  // gone.
  const bool farGone = (current_.x - start_.x).norm() > 100 * (1 + start_.x.norm());
  if (rate && worsening && (problem_->isQuadratic() || farGone)) return divergence(after);

  const double slope = slopeAt(current_);
  std::string message = "Reached the step limit: " + after + ", " + settings_.subject + " is " +
                        text(sign() * current_.value) + " and " + slopeInWords() + ".";
  if (rate)
    message += " The rate is above the stability limit " + text(rate->threshold, 5) +
               ", so here any error along the most curved direction grows.";
  return {.status = Status::StepLimit,
          .message = message,
          .evidence = Evidence{.quantity = "gradient norm", .value = slope, .threshold = threshold_}};
}

}  // namespace optlab
