#include "smooth/search_method.hpp"

namespace optlab {

void SearchMethod::step(Problem& problem, const Iterate& current, Iterate& next) {
  // What has been learnt may be what misleads, so a failure is tried once more without it.
  if (!tryDirection(problem, current, next) &&
      !(direction_->forget() && tryDirection(problem, current, next))) {
    next = current;
    return;
  }
  const Vector s = next.x - current.x;
  const Vector y = next.gradient - current.gradient;
  if (s.dot(y) > 1e-12 * s.norm() * y.norm()) direction_->learn(s, y);
}

bool SearchMethod::tryDirection(Problem& problem, const Iterate& current, Iterate& next) {
  origin_ = current.x;
  heading_ = direction_->from(problem, current);
  Line line(problem, current, heading_, next);
  const bool canSearch = search_ == fullStep || line.origin().slope < 0;
  const bool found = heading_.allFinite() && canSearch && search_(line, firstLength_);
  trials_ = line.trials();
  return found && next.x != current.x;
}

Working SearchMethod::working() const {
  if (heading_.size() == 0) return {};
  Matrix trials(trials_.size(), 2 + origin_.size());
  for (Index i = 0; i < trials.rows(); ++i) {
    trials(i, 0) = trials_[i].t;
    trials(i, 1) = trials_[i].value;
    trials.row(i).tail(origin_.size()) = origin_ + trials_[i].t * heading_;
  }
  return {.direction = heading_, .model = direction_->model(), .trials = trials};
}

}  // namespace optlab
