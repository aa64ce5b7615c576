#include <numbers>

#include "smooth/basins.hpp"
#include "smooth/descent_run.hpp"
#include "smooth/formula_problem.hpp"
#include "support.hpp"

namespace optlab::testing {
namespace {

constexpr const char* eggCrate = "0.5*(cos(x)^2+sin(y)^2)";

DescentRun start(const std::string& formula, const Vector& from, double rate, int steps,
                 bool ascending = false) {
  return {
      std::make_unique<FormulaProblem>(Formula(formula, static_cast<int>(from.size())), ascending ? -1 : 1),
      from,
      {.method = {.rate = rate}, .tolerance = 1e-9, .ascending = ascending},
      steps};
}

DescentRun finished(DescentRun run) {
  run.advance(10'000'000);
  return run;
}

void checkEnding(DescentRun run, Status status, const char* words) {
  const DescentRun done = finished(std::move(run));
  INFO(done.outcome().message);
  CHECK(nameOf(done.outcome().status) == nameOf(status));
  CHECK(mentions(done.outcome().message, words));
  CHECK(done.current().x.allFinite());
}

}  // namespace

TEST_CASE("the first lesson's descent ends where the text says") {
  checkClose(finished(start(eggCrate, vector({-5.5, 2}), 0.2, 20)).current().x, vector({-4.725012, 3.110556}),
             2e-7);
}

TEST_CASE("ascent reports the function itself, and finds its maximum") {
  const DescentRun run = finished(start(eggCrate, vector({-5.5, 2}), 0.5, 1000, true));
  checkClose(run.current().x, vector({-2 * std::numbers::pi, std::numbers::pi / 2}), 1e-8);
  checkClose(run.current().value, 1, 1e-12);
  CHECK(run.frame().curvature.definiteness == Definiteness::NegativeDefinite);
  CHECK(mentions(run.outcome().message, "local maximum"));
}

TEST_CASE("each way of ending is named") {
  checkEnding(start("x^2+y^2", vector({1, 1}), 0.3, 1000), Status::Converged, "local minimum");
  checkEnding(start(eggCrate, vector({0, 1.2}), 0.5, 1000), Status::Converged, "saddle");
  checkEnding(start("-x^2-y^2", vector({0, 0}), 0.1, 10), Status::Converged, "local maximum");
  checkEnding(start("x^2+20y^2", vector({-4, 0.5}), 0.053, 20), Status::Diverged, "stability limit 0.05");
  checkEnding(start("x^4+y^4", vector({3, 3}), 1, 100), Status::Diverged, "stability limit");
  checkEnding(start("x-log(x)", vector({3}), 10, 100), Status::Diverged, "not a finite number");
  checkEnding(start("log(x)", vector({-1}), 0.1, 100), Status::Diverged, "Cannot start");
  checkEnding(start("x^3", vector({-1}), 0.5, 100), Status::Unbounded, "falls without bound");
  checkEnding(start("x^2", vector({1}), 1, 1000, true), Status::Unbounded, "rises without bound");
  checkEnding(start("x^2", vector({1}), 0, 100), Status::Stalled, "no step");
}

TEST_CASE("a run does not claim more than it knows") {
  // Bounded, so it bounces for ever but does not diverge.
  checkEnding(start(eggCrate, vector({1.58, 0.01}), 2.5, 5), Status::StepLimit, "above the stability limit");
  // The gradient is tiny everywhere.
  checkEnding(start("1e-12(x^2+y^2)", vector({1, 1}), 0.1, 10), Status::StepLimit, "step limit");
  // The unstable direction is never excited.
  checkEnding(start("x^2+20y^2", vector({-4, 0}), 0.06, 20), Status::StepLimit, "above the stability limit");
  // f″ > 0 all the way in, but 0 is no minimum.
  checkEnding(start("x^3", vector({0.001}), 100, 10'000'000), Status::Converged, "silent");
}

TEST_CASE("a kink, a fading gradient and a flat tail are not called optima") {
  checkEnding(start("x^2-|y|+y^2", vector({1, 0}), 0.3, 100), Status::Converged, "kink");
  checkEnding(start("exp(x)", vector({0}), 1e12, 100), Status::Converged, "silent");
  checkEnding(start("-log(x)", vector({1}), 1e12, 100), Status::Stalled, "no critical point is near");
  checkEnding(start("x^4", vector({2}), 0.2, 20), Status::Diverged, "limit 0.041667 at the start");
  for (const auto& [formula, x] : {std::pair("exp(-x^2-y^2)", 2.7), {"x^4+y^4", 0.01}, {"1e-6x", 0}}) {
    FormulaProblem problem(Formula(formula, 2));
    CHECK(classify(problem, problem.at(vector({x, x}))) == PointKind::NotCritical);
  }
}

TEST_CASE("on a quadratic, descent follows the closed form (1 − ηλ)ᵏ") {
  Dice dice(4);
  for (int trial = 0; trial < 50; ++trial) {
    const Vector from = dice.matrix(2, 1);
    const double rate = dice.uniform(0.001, 0.12);
    const DescentRun run = finished(start("x^2+10y^2", from, rate, 15));
    checkClose(run.current().x,
               vector({from[0] * std::pow(1 - 2 * rate, 15), from[1] * std::pow(1 - 20 * rate, 15)}), 1e-12);
    if (rate < 0.1) CHECK(run.outcome().status == Status::StepLimit);
  }
}

TEST_CASE("slices do not change a run, and a long path is thinned but keeps its ends") {
  const auto rosenbrock = [] { return start("100(y-x^2)^2+(1-x)^2", vector({-1.2, 1}), 1e-4, 7001); };
  DescentRun sliced = rosenbrock();
  for (int count = 1; !sliced.ended(); count += 7) sliced.advance(count);
  const Path path = finished(rosenbrock()).path();
  CHECK(sliced.path().points == path.points);
  CHECK(path.steps.size() <= 2002);
  CHECK(path.steps.head(2) == vector({0, 9}));
  CHECK(path.steps[path.steps.size() - 1] == 7001);
}

TEST_CASE("the basins of a double well are the half planes") {
  Basins basins(std::make_unique<FormulaProblem>(Formula("(x^2-1)^2+4y^2", 2)), {.method = {.rate = 0.1}},
                {-1.5, 1.2, -1, 1});
  while (!basins.ended()) basins.advance(1000);
  checkClose(basins.attractors(), Matrix{{-1, 0}, {1, 0}}, 1e-3);
  const int border = static_cast<int>(Basins::side * 1.5 / 2.7);
  for (const int row : {0, 101, Basins::side - 1}) {
    CHECK(basins.label(border - 1, row) == 0);
    CHECK(basins.label(border + 1, row) == 1);
  }
}

}  // namespace optlab::testing
