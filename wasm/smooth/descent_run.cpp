#include "smooth/descent_run.hpp"

#include <algorithm>
#include <utility>

#include "core/limits.hpp"

namespace optlab {

DescentRun::DescentRun(std::unique_ptr<Problem> problem, const Vector& start, DescentSettings settings,
                       int stepLimit)
    : problem_(std::move(problem)),
      driver_(Descent(*problem_, start, std::move(settings)), stepLimit),
      trace_(std::min<Index>(limits::pathPoints, limits::pathNumbers / start.size())) {
  remember();
}

void DescentRun::advance(int count) {
  driver_.advance(count, [this] { remember(); });
}

void DescentRun::remember() {
  const Descent& descent = driver_.solver();
  Visit& visit = trace_.at(driver_.steps());
  visit.x = descent.current().x;
  visit.evaluations = descent.cost();
  visit.value = descent.sign() * descent.current().value;
}

Iterate DescentRun::asAsked(Iterate point) const {
  point.value *= driver_.solver().sign();
  point.gradient *= driver_.solver().sign();
  return point;
}

Path DescentRun::path() const {
  const auto& visits = trace_.records();
  const Index count = std::ssize(visits);
  Path path{.steps = Vector(count),
            .points = Matrix(count, visits.front().x.size()),
            .values = Vector(count),
            .evaluations = Vector(count)};
  for (Index i = 0; i < count; ++i) {
    path.steps[i] = visits[i].step;
    path.points.row(i) = visits[i].x;
    path.values[i] = visits[i].value;
    path.evaluations[i] = visits[i].evaluations;
  }
  return path;
}

DescentFrame DescentRun::frame() const {
  const Descent& descent = driver_.solver();
  return {.step = steps(),
          .from = asAsked(descent.previous()),
          .to = current(),
          .curvature = curvatureAt(*problem_, descent.current().x, descent.sign()),
          .working = workingAsAsked()};
}

Working DescentRun::workingAsAsked() const {
  // After a step that failed, the method's state is that step's, not the one on show.
  if (steps() == 0 || driver_.solver().lastStepFailed()) return {};
  Working working = driver_.solver().working();
  working.model *= driver_.solver().sign();
  if (working.trials.size() > 0) working.trials.col(1) *= driver_.solver().sign();
  return working;
}

Vector DescentRun::correctDigits() const {
  // A run that has converged is polished where it stands, be that a saddle. Any other is followed downhill.
  const Descent::Stop stop = driver_.solver().stop();
  if (stop != Descent::Stop::None && stop != Descent::Stop::Converged && stop != Descent::Stop::Stuck)
    return {};
  const MethodSettings polish{.name = stop == Descent::Stop::Converged ? "newton" : "damped-newton",
                              .rate = 1};
  constexpr int patience = 150;
  Driver limit(Descent(*problem_, current().x, {.method = polish}), patience);
  limit.advance(patience);
  const Iterate& end = limit.solver().current();
  const Vector& last = limit.solver().previous().x;
  const bool hasSettled = limit.solver().stop() == Descent::Stop::Converged ||
                          (end.x - last).norm() <= 1e-12 * (1 + end.x.norm());
  if (!hasSettled || end.gradient.norm() > 1e-6 * (1 + std::abs(end.value))) return {};
  const Vector distances = (path().points.rowwise() - end.x.transpose()).rowwise().norm();
  return distances.unaryExpr([](double distance) { return -std::log10(std::max(distance, 1e-16)); });
}

}  // namespace optlab
