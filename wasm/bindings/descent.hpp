#pragma once

#include "bindings/conversions.hpp"
#include "smooth/descent_run.hpp"
#include "smooth/formula_problem.hpp"
#include "statistics/simulate.hpp"

namespace optlab::bindings {

template <class Make>
Attempt<DescentRun> descend(Make makeProblem, const Vector& start, const DescentSettings& settings,
                            int steps) {
  return attempt<DescentRun>(
      [&] { return std::make_unique<DescentRun>(makeProblem(), start, settings, steps); });
}

/// For the modules that run descents.
inline void bindDescent() {
  registerEnum<Definiteness>();
  registerEnum<PointKind>();
  registerEnum<Constraint::Kind>();
  OPTLAB_RECORD(Iterate, x, value, gradient);
  OPTLAB_RECORD(Curvature, hessian, eigenvalues, definiteness);
  OPTLAB_RECORD(Constraint, kind, lower, upper, radius);
  OPTLAB_RECORD(MethodSettings, name, rate, beta, decay, beta1, beta2, epsilon, memory, search, constraint);
  OPTLAB_RECORD(DescentSettings, method, tolerance, ascending, subject);
  OPTLAB_RECORD(Path, steps, points, values, evaluations);
  OPTLAB_RECORD(Working, velocity, lookAhead, rates, unprojected, direction, model, trials);
  OPTLAB_RECORD(DescentFrame, step, from, to, curvature, working);
  OPTLAB_RECORD(Dataset, x, y, truth);
  emscripten::function("simulateRegression", &simulateRegression);

  withDriver(emscripten::class_<DescentRun>("Descent"))
      .function("outcome", &DescentRun::outcome)
      .function("current", &DescentRun::current)
      .function("path", &DescentRun::path)
      .function("frame", &DescentRun::frame)
      .function("correctDigits", &DescentRun::correctDigits);
  registerAttempt<DescentRun>("Descent");
  emscripten::function(
      "openDescent",
      +[](const Formula& formula, const Vector& start, const DescentSettings& settings, int steps) {
        return descend([&] { return std::make_unique<FormulaProblem>(formula, settings.ascending ? -1 : 1); },
                       start, settings, steps);
      });
}

}  // namespace optlab::bindings
