// The reference cases for constrained problems, sparse regression and dynamic programming.
#include "constrained/allocation.hpp"
#include "constrained/nonlinear/quadratic_program.hpp"
#include "constrained/nonlinear/sqp.hpp"
#include "constrained/sensitivity.hpp"
#include "dynamic/planning.hpp"
#include "programs.hpp"
#include "reference.hpp"
#include "statistics/absolute_subset.hpp"
#include "statistics/best_subset.hpp"
#include "statistics/lasso.hpp"
#include "statistics/quantile.hpp"
#include "statistics/svm.hpp"

namespace optlab::testing {
namespace {

void addRow(LinearModel& model, const Json& entries, const std::string& relation, double side) {
  const int row = model.add(
      Row{.lower = relation == "<=" ? -infinity : side, .upper = relation == ">=" ? infinity : side});
  for (int j = 0; j < model.variableCount(); ++j) model.set(row, j, entries[j]);
}

LinearModel modelOf(const Json& input) {
  LinearModel model{.maximise = input["sense"] == "max"};
  for (std::size_t j = 0; j < input["c"].size(); ++j)
    model.add(Variable{"", input["c"][j], boundOf(input["lower"][j], -1), boundOf(input["upper"][j], 1),
                       input.contains("integer") && input["integer"][j]});
  for (std::size_t i = 0; i < input["b"].size(); ++i)
    addRow(model, input["A"][i], input["relations"][i], input["b"][i]);
  return model;
}

void checkIntervals(const Case& item, const Matrix& got, const char* key) {
  if (!item.expected.contains(key)) return;
  INFO(key);
  REQUIRE(got.rows() == std::ssize(item.expected[key]));
  for (Index k = 0; k < got.size(); ++k) {
    const double expected = boundOf(item.expected[key][k / 2][k % 2], k % 2 == 0 ? -1 : 1);
    if (got(k / 2, k % 2) != expected)
      checkClose(got(k / 2, k % 2), std::clamp(expected, -1e300, 1e300), item.tolerance);
  }
}

void checkFit(const Json& expected, double tolerance, const Vector& coefficients, double loss,
              const char* lossKey = "loss") {
  checkClose(coefficients, toVector(expected["coefficients"]), tolerance);
  checkClose(loss, expected[lossKey], tolerance);
  if (expected.contains("support"))
    CHECK((coefficients.array() != 0).count() == std::ssize(expected["support"]));
}

}  // namespace

TEST_CASE("linear_programs.json") {
  forEachCase("linear_programs", 25, [](const Case& item) {
    const LinearModel model = modelOf(item.input);
    for (const PivotRule rule : {PivotRule::Dantzig, PivotRule::Bland, PivotRule::Steepest}) {
      Simplex simplex(model, rule);
      CHECK(nameOf(simplex.solve()) == item.expected["status"].get<std::string>());
      if (simplex.status() != Status::Optimal) continue;
      item.check(model.objectiveAt(simplex.solution()), "objective");
      const Uniqueness solution = solutionUniqueness(model, simplex, Search::Intervals);
      const Uniqueness duals = dualUniqueness(model, simplex, Search::Intervals);
      CHECK(solution.isUnique == item.expected.contains("x"));
      CHECK(duals.isUnique == item.expected.contains("duals"));
      if (item.expected.contains("x")) item.check(simplex.solution(), "x");
      if (item.expected.contains("duals")) item.check(dualsOf(model, simplex), "duals");
      if (item.expected.contains("reduced_costs"))
        item.check(reducedCostsOf(model, simplex), "reduced_costs");
      checkIntervals(item, solution.intervals, "x_intervals");
      checkIntervals(item, duals.intervals, "dual_intervals");
      checkIntervals(item, rightHandSideRanges(model, simplex), "rhs_ranges");
      checkIntervals(item, costRanges(model, simplex), "cost_ranges");
    }
    return true;
  });
}

TEST_CASE("integer_programs.json") {
  forEachCase("integer_programs", 11, [](const Case& item) {
    const BranchAndBound search = searched(modelOf(item.input));
    CHECK(nameOf(search.outcome().status) == item.expected["status"].get<std::string>());
    item.check(search.relaxation(), "relaxation");
    if (item.expected.contains("objective"))
      item.check(search.model().objectiveAt(search.incumbent()), "objective");
    if (item.expected.contains("optimal_solutions"))
      CHECK(std::ranges::any_of(item.expected["optimal_solutions"],
                                [&](const Json& x) { return toVector(x) == search.incumbent(); }));
    return true;
  });
}

TEST_CASE("kkt.json") {
  forEachCase("kkt", 12, [](const Case& item) {
    const Json& input = item.input;
    QuadraticSolution found;
    if (input["kind"] == "quadratic") {
      QuadraticModel model;
      for (const double cost : input["q"]) model.linear.add(Variable{.cost = cost, .lower = -infinity});
      const auto n = model.linear.variableCount();
      for (int k = 0; k < n * n; ++k) model.quadratic.push_back({k / n, k % n, input["P"][k / n][k % n]});
      for (std::size_t i = 0; i < input["b"].size(); ++i)
        addRow(model.linear, input["A"][i], "<=", input["b"][i]);
      for (std::size_t i = 0; i < input["d"].size(); ++i)
        addRow(model.linear, input["E"][i], "=", input["d"][i]);
      found = solveQuadratic(model);
    } else {
      std::string constraints;
      for (const Json& g : input["inequalities"]) constraints += g.get<std::string>() + "<=0;";
      for (const Json& h : input["equalities"]) constraints += h.get<std::string>() + "=0;";
      const auto run =
          ended(Sqp({input["objective"].get<std::string>(), constraints, 2, false}, Vector::Zero(2)), 300);
      const Iterate& end = run.solver().point().objective;
      found = {.solution = end.x, .objective = end.value, .rowMultipliers = run.solver().multipliers()};
    }
    item.check(found.solution, "x");
    item.check(found.objective, "objective");
    Json multipliers = item.expected["inequality_multipliers"];
    for (const Json& value : item.expected["equality_multipliers"]) multipliers.push_back(value);
    checkClose(found.rowMultipliers, toVector(multipliers), item.tolerance);
    return true;
  });
}

TEST_CASE("lasso.json") {
  forEachCase("lasso", 5, [](const Case& item) {
    const Lasso lasso(toMatrix(item.input["X"]), toVector(item.input["y"]));
    item.check(lasso.largestLambda(), "lambda_max");
    const Vector lambdas = toVector(item.input["lambdas"]);
    const Matrix path = lasso.path(lambdas);
    for (Index k = 0; k < lambdas.size(); ++k)
      checkFit(item.expected["path"][k], item.tolerance, path.row(k),
               lasso.objective(path.row(k), lambdas[k]), "objective");
    return true;
  });
}

TEST_CASE("quantile_regression.json") {
  forEachCase("quantile_regression", 3, [](const Case& item) {
    for (std::size_t k = 0; k < item.input["taus"].size(); ++k) {
      const QuantileFit fit =
          fitQuantile(toMatrix(item.input["X"]), toVector(item.input["y"]), item.input["taus"][k]);
      checkFit(item.expected["fits"][k], item.tolerance, fit.coefficients, fit.loss);
    }
    return true;
  });
}

TEST_CASE("best_subset.json", "[heavy]") {
  forEachCase("best_subset", 3, [](const Case& item) {
    const Matrix x = toMatrix(item.input["X"]);
    const Vector y = toVector(item.input["y"]);
    for (std::size_t k = 0; k < item.input["sizes"].size(); ++k) {
      const Vector squared = ended(SubsetSearch(x, y, item.input["sizes"][k])).solver().coefficients();
      checkFit(item.expected["squared"][k], item.tolerance, squared, (x * squared - y).squaredNorm());
      const Vector absolute = searched(absoluteSubsetModel(x, y, item.input["sizes"][k], item.input["big_m"]))
                                  .incumbent()
                                  .head(x.cols());
      checkFit(item.expected["absolute"][k], item.tolerance, absolute, (x * absolute - y).lpNorm<1>());
    }
    return true;
  });
}

TEST_CASE("svm.json") {
  forEachCase("svm", 8, [](const Case& item) {
    const SvmFit fit =
        fitSvm(toMatrix(item.input["X"]), toVector(item.input["y"]), boundOf(item.input["C"], 1));
    CHECK(nameOf(fit.outcome.status) == item.expected["status"].get<std::string>());
    if (fit.outcome.status != Status::Optimal) return true;
    item.check(fit.weights, "w");
    item.check(fit.alphas, "alphas");
    item.check(fit.objective, "objective");
    item.check(fit.margin, "margin");
    CHECK(fit.support == item.expected["support"].get<std::vector<int>>());
    if (item.expected.contains("intercept")) item.check(fit.intercept, "intercept");
    return true;
  });
}

TEST_CASE("softmax.json and water_filling.json") {
  forEachCase("softmax", 7, [](const Case& item) {
    const Softmax found = softmax(toVector(item.input["values"]), item.input["temperature"]);
    item.check(found.shares, "x");
    item.check(found.objective, "objective");
    return true;
  });
  forEachCase("water_filling", 6, [](const Case& item) {
    const WaterFilling found = fillWithWater(toVector(item.input["noise"]), item.input["budget"]);
    item.check(found.powers, "power");
    item.check(found.capacity, "capacity");
    item.check(found.level, "level");
    item.check(found.budgetMultiplier, "budget_multiplier");
    item.check(found.floorMultipliers, "floor_multipliers");
    return true;
  });
}

TEST_CASE("mdp.json") {
  forEachCase("mdp", 7, [](const Case& item) {
    Json rows = Json::array();
    for (const Json& action : item.input["transitions"])
      rows.insert(rows.end(), action.begin(), action.end());
    const Mdp mdp{std::vector<std::string>(item.input["rewards"].size()),
                  std::vector<std::string>(item.input["transitions"].size()),
                  toMatrix(rows),
                  toVector(item.input["rewards"]),
                  item.input["terminal"],
                  item.input["discount"]};
    const Vector exact = optimalValues(mdp);
    item.check(exact, "values");
    item.check(mdp.qValues(exact), "q_values");
    CHECK(greedyPolicy(mdp.qValues(exact)) == item.expected["policy"].get<std::vector<int>>());
    const auto swept = ended(Planner(mdp, Planning::Value, item.input["threshold"]));
    CHECK(swept.steps() == item.expected["value_iteration"]["sweeps"]);
    checkClose(swept.solver().values(), toVector(item.expected["value_iteration"]["values"]), item.tolerance);
    return true;
  });
}

}  // namespace optlab::testing
