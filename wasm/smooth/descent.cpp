#include "smooth/descent.hpp"

#include <algorithm>
#include <utility>

#include "smooth/curvature.hpp"

namespace optlab {

Descent::Descent(Problem& problem, const Vector& start, DescentSettings settings)
    : problem_(&problem),
      settings_(std::move(settings)),
      method_(makeMethod(settings_.method)),
      start_(problem.at(settings_.method.constraint.project(start))),
      previous_(start_),
      current_(start_),
      next_(start_),
      threshold_(settings_.tolerance * std::min(1.0, slopeAt(start_))) {
  if (!start_.isFinite()) {
    stop_ = Stop::BadStart;
  } else if (start_.gradient.isZero(0)) {
    stop_ = Stop::Converged;
  }
}

bool Descent::step() {
  method_->step(*problem_, current_, next_);
  stop_ = faultOf(next_);
  lastStepFailed_ = finished();
  if (lastStepFailed_) return false;
  std::swap(previous_, current_);
  std::swap(current_, next_);
  cost_ += method_->cost();
  if (threshold_ > 0 && slopeAt(current_) <= threshold_ && method_->speed() <= threshold_)
    stop_ = Stop::Converged;
  return true;
}

Descent::Stop Descent::faultOf(const Iterate& candidate) const {
  // A line search gets so far out that its steps are lost in rounding long before f reaches `runaway`.
  const bool isFarDown = candidate.value < -1e15 * (1 + std::abs(start_.value)) &&
                         candidate.x.norm() > 1e15 * (1 + start_.x.norm());
  if (candidate.value < current_.value && (candidate.value < -runaway || isFarDown))
    return Stop::FellWithoutBound;
  if (std::isfinite(candidate.value) && candidate.value > std::max(runaway, current_.value))
    return Stop::RanAway;
  if (candidate.x.cwiseAbs().maxCoeff() > runaway) return Stop::RanAway;
  if (!candidate.isFinite()) return Stop::LeftDomain;
  // With momentum, a point can rest for one step as it turns.
  if (candidate.x != current_.x || (previous_.x != current_.x && method_->hasMemory())) return Stop::None;
  // A gradient that is short only by its units, as in 1e-12 (x² + y), has no critical point to lead to.
  const double slope = slopeAt(current_);
  const bool isShort =
      slope <= threshold_ || (slope <= settings_.tolerance &&
                              (isConstrained() || std::isfinite(newtonDistance(*problem_, current_))));
  return isShort || isAtRoundingFloor() ? Stop::Converged : Stop::Stuck;
}

double Descent::slopeAt(const Iterate& point) const {
  if (!isConstrained())
    return std::min(point.gradient.norm(), point.gradient.lpNorm<1>());  // squares can overflow
  return (point.x - settings_.method.constraint.project(point.x - point.gradient)).norm();
}

bool Descent::isAtWall() const {
  const Vector& x = current_.x;
  for (Index k = 0; k < 2 * x.size() && isConstrained(); ++k) {
    const Vector aside = x + (k % 2 == 0 ? 1e-5 : -1e-5) * (1 + x.norm()) * Vector::Unit(x.size(), k / 2);
    if (settings_.method.constraint.project(aside) != aside) return true;
  }
  return false;
}

bool Descent::isAtRoundingFloor() const {
  return !isConstrained() && newtonDistance(*problem_, current_) <= 1e-13 * current_.x.norm();
}

}  // namespace optlab
