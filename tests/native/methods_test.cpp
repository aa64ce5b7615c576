#include <numbers>

#include "core/text.hpp"
#include "formula/evaluator.hpp"
#include "smooth/descent_run.hpp"
#include "smooth/formula_problem.hpp"
#include "smooth/line_search.hpp"
#include "smooth/methods/adam.hpp"
#include "smooth/momentum_rate.hpp"
#include "support.hpp"

namespace optlab::testing {
namespace {

DescentRun solved(const std::string& formula, const Vector& from, const MethodSettings& method, int steps) {
  DescentRun run(std::make_unique<FormulaProblem>(Formula(formula, static_cast<int>(from.size()))), from,
                 {.method = method, .tolerance = 1e-9}, steps);
  run.advance(steps);
  return run;
}

constexpr const char* eggCrate = "0.5*(cos(x)^2+sin(y)^2)";
constexpr const char* rosenbrock = "100(y-x^2)^2+(1-x)^2";

}  // namespace

TEST_CASE("every method reaches the minimum of every easy problem") {
  const std::vector<MethodSettings> methods{{.name = "gd", .rate = 0.1},
                                            {.name = "gd", .rate = 1, .search = "backtracking"},
                                            {.name = "gd", .rate = 1, .search = "wolfe"},
                                            {.name = "momentum", .rate = 0.05, .beta = 0.7},
                                            {.name = "nesterov", .rate = 0.05},
                                            {.name = "adagrad", .rate = 0.5},
                                            {.name = "rmsprop", .rate = 0.01, .epsilon = 0.01},
                                            {.name = "adam", .rate = 0.05},
                                            {.name = "newton", .rate = 1},
                                            {.name = "damped-newton", .rate = 1},
                                            {.name = "bfgs", .rate = 1},
                                            {.name = "bfgs", .rate = 1, .search = "backtracking"},
                                            {.name = "lbfgs", .rate = 1},
                                            {.name = "lbfgs", .rate = 1, .memory = 1}};
  const std::vector<std::pair<const char*, Vector>> problems{
      {"(x-1)^2 + 2(y+1)^2 + (x-1)(y+1)", vector({1, -1})},
      {"exp(x) - 2x", vector({std::numbers::ln2})},
      {"cosh(x-y) + y^2 + (z-0.5)^2", vector({0, 0, 0.5})}};
  for (const auto& method : methods) {
    for (const auto& [formula, minimum] : problems) {
      const DescentRun run = solved(formula, Vector::LinSpaced(minimum.size(), -0.6, 1.2), method, 3000);
      INFO(method.name << " on " << formula << ": " << run.outcome().message);
      CHECK(run.outcome().status == Status::Converged);
      checkClose(run.current().x, minimum, 1e-8);
    }
  }
}

TEST_CASE("methods that search never go up, and call only a minimum a minimum") {
  Dice dice(8);
  for (int trial = 0; trial < 60; ++trial) {
    for (const char* name : {"newton", "damped-newton", "bfgs", "lbfgs"}) {
      const DescentRun run = solved(eggCrate, 3 * dice.matrix(2, 1), {.name = name, .rate = 1}, 200);
      INFO(name << ": " << run.outcome().message);
      const double height = run.current().value;  // 0 at a minimum, ½ at a saddle, 1 at a maximum
      CHECK(mentions(run.outcome().message,
                     height < 0.25 ? "local minimum" : (height < 0.75 ? "saddle" : "local maximum")));
      const Vector values = run.path().values;
      if (std::string(name) != "newton")
        CHECK((values.tail(values.size() - 1) - values.head(values.size() - 1)).maxCoeff() <= 1e-15);
    }
  }
  CHECK(mentions(solved("x^2-y^2+y^4", vector({1, 0}), {.name = "lbfgs", .rate = 1}, 100).outcome().message,
                 "saddle"));
}

TEST_CASE("Newton's method does not depend on the coordinates") {
  const Vector plain = solved(rosenbrock, vector({-1.2, 1}), {.name = "newton", .rate = 1}, 3).current().x;
  // x = 1e6 u and y = v + 1e6 u
  const Vector other =
      solved("100(y+1e6x-(1e6x)^2)^2+(1-1e6x)^2", vector({-1.2e-6, 2.2}), {.name = "newton", .rate = 1}, 3)
          .current()
          .x;
  checkClose(vector({1e6 * other[0], other[1] + 1e6 * other[0]}), plain, 1e-8);
}

TEST_CASE("an accepted length meets the Wolfe conditions") {
  Dice dice(9);
  for (int trial = 0; trial < 100; ++trial) {
    FormulaProblem problem(Formula("x^4+y^4+sin(" + dice.smoothFormula(2) + ")", 2));
    const Iterate from = problem.at(dice.matrix(2, 1));
    const Vector direction = -from.gradient;
    Iterate to = from;
    Line line(problem, from, direction, to);
    REQUIRE(wolfeSearch(line, std::pow(10, dice.uniform(-4, 3))));
    CHECK(to.value <= from.value + 1e-4 * from.gradient.dot(to.x - from.x));
    CHECK(std::abs(to.gradient.dot(direction)) <= 0.9 * direction.squaredNorm());
  }
}

TEST_CASE("a line search keeps inside the domain, and an endless slope is unbounded") {
  for (const char* name : {"damped-newton", "bfgs", "lbfgs"}) {
    INFO(name);
    checkClose(solved("x-log(x)", vector({30}), {.name = name, .rate = 1}, 100).current().x, vector({1}),
               1e-8);
    CHECK(solved("x+y^2-x^2", vector({-1, 1}), {.name = name, .rate = 1}, 1000).outcome().status ==
          Status::Unbounded);
  }
}

TEST_CASE("momentum does not stop while it coasts through a critical point") {
  // The first step lands exactly on the minimum.
  CHECK(solved("x^2", vector({1}), {.name = "momentum", .rate = 0.5, .beta = 0.5}, 2).current().x ==
        vector({-0.5}));
}

TEST_CASE("the contraction is the one that runs show, and the best settings are best") {
  Dice dice(10);
  for (int trial = 0; trial < 30; ++trial) {
    const MomentumAnalysis analysis{.condition = std::round(dice.uniform(2, 60)),
                                    .looksAhead = trial % 2 == 1};
    const MethodSettings method{.name = analysis.looksAhead ? "nesterov" : "momentum",
                                .rate = dice.uniform(0.2, 1.3) / analysis.condition,
                                .beta = dice.uniform(0, 0.95)};
    FormulaProblem problem(Formula("(x^2+" + text(analysis.condition) + "y^2)/2", 2));
    Driver run(Descent(problem, vector({1, 1}), {.method = method}), 300);
    run.advance(300);
    const double size = run.solver().current().x.norm() + run.solver().previous().x.norm();
    const double predicted = analysis.contraction(method.rate, method.beta);
    checkClose(std::pow(size, 1.0 / run.steps()), predicted, 0.02);
    CHECK(analysis.contraction(analysis.best()[0], analysis.best()[1]) <= predicted);
  }
}

TEST_CASE("an update rule traced into a graph is the same rule") {
  const Adam adam{.rate = 0.1, .beta1 = 0.9, .beta2 = 0.999, .epsilon = 1e-8};
  Graph graph;
  const auto in = graph.inputs(6);
  Memory<Expr> traced{in[2], in[3], in[4], in[5]};
  Evaluator step({std::array{adam.step(in[0], in[1], traced)}, 6});
  step.run(std::array{1.0, -2.0, 0.3, 0.02, 0.19, 0.002});
  Memory<double> memory{0.3, 0.02, 0.19, 0.002};
  checkClose(step.output(0), adam.step(1.0, -2.0, memory), 1e-15);
}

TEST_CASE("a projection is feasible, idempotent and nearest") {
  using enum Constraint::Kind;
  Dice dice(11);
  for (int trial = 0; trial < 300; ++trial) {
    const Constraint set{
        .kind = std::array{Box, Ball, Simplex}[trial % 3], .lower = -0.5, .upper = 2, .radius = 1.5};
    const Index n = 1 + dice.below(8);
    const double scale = std::pow(10, dice.uniform(-2, 12));
    const Vector y = scale * dice.matrix(n, 1);
    const Vector x = set.project(y);
    if (set.kind == Box) CHECK((x.minCoeff() >= -0.5 && x.maxCoeff() <= 2));
    if (set.kind == Ball) CHECK(x.norm() <= 1.5 + 1e-15);
    if (set.kind == Simplex) CHECK((x.minCoeff() >= 0 && std::abs(x.sum() - 1) < 1e-15));
    checkClose(set.project(x), x, 1e-15);
    CHECK((y - x).dot(set.project(3 * dice.matrix(n, 1)) - x) <= 1e-14 * (1 + scale));
  }
}

TEST_CASE("a maximum on a set is not passed off as a minimum") {
  const MethodSettings method{
      .name = "projected", .rate = 0.1, .constraint = {.kind = Constraint::Kind::Simplex}};
  CHECK(mentions(solved("xy", vector({0.5, 0.5}), method, 10).outcome().message, "need not be a minimum"));
}

TEST_CASE("correct digits are measured from the limit") {
  checkClose(solved("(x-3)^2", vector({4}), {.rate = 0.45}, 4).correctDigits(), vector({0, 1, 2, 3, 4}),
             1e-9);
  CHECK(solved("x", vector({4}), {.rate = 0.45}, 4).correctDigits().size() == 0);
}

}  // namespace optlab::testing
