#include "smooth/descent.hpp"

#include <algorithm>
#include <utility>

namespace optlab {

Descent::Descent(Problem& problem, const Vector& start, DescentSettings settings)
    : problem_(&problem),
      settings_(std::move(settings)),
      method_(makeMethod(settings_.method)),
      start_(problem.at(start)),
      previous_(start_),
      current_(start_),
      next_(start_),
      threshold_(settings_.tolerance * std::min(1.0, start_.gradient.norm())) {
  if (!start_.isFinite()) {
    stop_ = Stop::BadStart;
  } else if (start_.gradient.isZero(0)) {
    stop_ = Stop::Converged;
  }
}

bool Descent::step() {
  method_->step(*problem_, current_, next_);
  stop_ = faultOf(next_);
  if (finished()) return false;
  std::swap(previous_, current_);
  std::swap(current_, next_);
  if (current_.gradient.norm() <= threshold_ && threshold_ > 0) stop_ = Stop::Converged;
  return true;
}

Descent::Stop Descent::faultOf(const Iterate& candidate) const {
  if (candidate.value < std::min(-runaway, current_.value)) return Stop::FellWithoutBound;
  if (candidate.value > std::max(runaway, current_.value)) return Stop::RanAway;
  if (candidate.x.cwiseAbs().maxCoeff() > runaway) return Stop::RanAway;
  if (!candidate.isFinite()) return Stop::LeftDomain;
  if (candidate.x != current_.x) return Stop::None;
  return current_.gradient.norm() <= settings_.tolerance ? Stop::Converged : Stop::Stuck;
}

}  // namespace optlab
