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
  Path path{
      .steps = Vector(count), .points = Matrix(count, visits.front().x.size()), .values = Vector(count)};
  for (Index i = 0; i < count; ++i) {
    path.steps[i] = visits[i].step;
    path.points.row(i) = visits[i].x;
    path.values[i] = visits[i].value;
  }
  return path;
}

DescentFrame DescentRun::frame() const {
  const Descent& descent = driver_.solver();
  return {.step = steps(),
          .from = asAsked(descent.previous()),
          .to = current(),
          .curvature = curvatureOf(descent.sign() * problem_->hessian(descent.current().x))};
}

}  // namespace optlab
