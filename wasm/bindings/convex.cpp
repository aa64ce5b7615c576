// The module for quadratic and nonlinear programs, and the lasso.
#include "bindings/datasets.hpp"
#include "constrained/allocation.hpp"
#include "constrained/nonlinear/kkt_check.hpp"
#include "constrained/nonlinear/quadratic_program.hpp"
#include "constrained/nonlinear/sqp.hpp"
#include "figures/boundaries.hpp"
#include "figures/model_contour.hpp"
#include "figures/region.hpp"
#include "statistics/lasso.hpp"
#include "statistics/svm.hpp"

namespace optlab::bindings {
namespace {

using namespace emscripten;

/// `variables` has rows (cost, lower, upper), `rows` has (lower, upper), and the matrices (row, column,
/// value).
QuadraticSolution solveSparseQuadratic(const Matrix& variables, const Matrix& rows, const Matrix& a,
                                       const Matrix& p) {
  QuadraticModel model;
  for (const auto& each : variables.rowwise())
    model.linear.add(Variable{.cost = each[0], .lower = each[1], .upper = each[2]});
  for (const auto& each : rows.rowwise()) model.linear.add(Row{.lower = each[0], .upper = each[1]});
  for (const auto& each : a.rowwise())
    model.linear.set(static_cast<int>(each[0]), static_cast<int>(each[1]), each[2]);
  for (const auto& each : p.rowwise())
    model.quadratic.push_back({static_cast<int>(each[0]), static_cast<int>(each[1]), each[2]});
  return solveQuadratic(model);
}

/// A run of SQP that keeps its path.
struct SqpRun : Driver<Sqp> {
  SqpRun(const std::string& formula, const std::string& constraints, const Vector& start, bool maximise,
         int steps)
      : Driver({{formula, constraints, static_cast<int>(start.size()), maximise}, start}, steps),
        path{start} {}

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): withDriver calls this one
  void advance(int count) {
    Driver::advance(count, [this] { path.push_back(solver().point().objective.x); });
  }

  std::vector<Vector> path;
};

void bindPrograms() {
  OPTLAB_RECORD(QuadraticSolution, status, solution, objective, rowMultipliers, boundMultipliers, steps,
                error);
  function("solveQuadratic", &solveSparseQuadratic);

  OPTLAB_RECORD(KktCheck, point, objective, values, multipliers, binding, broken, wronglySigned, pull, pushes,
                imbalance, isStationary, isDefined);
  OPTLAB_RECORD(Boundaries, curves, infeasible);
  withDriver(openable<SqpRun, std::string, std::string, Vector, bool, int>("SqpRun"))
      .function(
          "outcome", +[](const SqpRun& run) { return run.outcome(); })
      .function(
          "path", +[](const SqpRun& run) { return stacked(run.path); })
      .function(
          "multipliers", +[](const SqpRun& run) { return run.solver().multipliers(); })
      .function(
          "constraints",
          +[](SqpRun& run) {
            std::vector<std::string> texts;
            for (const NonlinearConstraint& constraint : run.solver().model().constraints())
              texts.push_back(constraint.text);
            return texts;
          })
      .function(
          "check", +[](SqpRun& run, const Vector& point,
                       double reach) { return checkKkt(run.solver().model(), point, reach); })
      .function(
          "boundaries", +[](SqpRun& run, Window window, Colour veil) {
            return boundariesOf(run.solver().model().constraints(), window, veil);
          });

  OPTLAB_RECORD(SvmFit, outcome, steps, weights, intercept, objective, margin, alphas, margins, support);
  registerAttempt<SvmFit>("SvmFit");
  function(
      "fitSvm", +[](const Matrix& x, const Vector& y, double cost) {
        return attempt<SvmFit>([&] { return fitSvm(x, y, cost); });
      });
  function("lineWithin", &lineWithin);

  OPTLAB_RECORD(WaterFilling, powers, level, capacity, budgetMultiplier, floorMultipliers);
  function("fillWithWater", &fillWithWater);
  function("budgetFor", &budgetFor);
  function("capacityOf", &capacityOf);
}

using LassoRun = Driver<LassoDescent>;

/// Through b, in the plane of two of its coefficients.
Matrix errorContour(const Lasso& lasso, const Vector& b, const std::vector<int>& pair) {
  return modelContour({.x = b(pair), .gradient = lasso.gradient(b)(pair)}, 2 * lasso.gram()(pair, pair));
}

void bindLasso() {
  registerEnum<LassoMethod>();
  OPTLAB_RECORD(CrossValidation, errors, standardErrors, best);
  function("crossValidate", &crossValidate);
  class_<Lasso>("Lasso")
      .constructor<Matrix, Vector>()
      .function("largestLambda", &Lasso::largestLambda)
      .function("objective", &Lasso::objective)
      .function("gradient", &Lasso::gradient)
      .function("lambdas", &Lasso::lambdas)
      .function("ridgeLambdas", &Lasso::ridgeLambdas)
      .function("path", &Lasso::path)
      .function("ridgePath", &Lasso::ridgePath)
      .function("errorContour", &errorContour);
  withDriver(class_<LassoRun>("LassoRun"))
      .constructor(+[](const Lasso& lasso, double lambda, LassoMethod method, int steps) {
        return std::make_unique<LassoRun>(LassoDescent(lasso, lambda, method), steps);
      })
      .function("outcome", &LassoRun::outcome)
      .function(
          "coefficients", +[](const LassoRun& run) { return run.solver().coefficients(); })
      .function(
          "rate", +[](const LassoRun& run) { return run.solver().rate(); })
      .function("path", +[](const LassoRun& run) { return run.solver().path(); });
}

}  // namespace

EMSCRIPTEN_BINDINGS(convex) {
  bindDatasets();
  bindPrograms();
  bindLasso();
}

}  // namespace optlab::bindings
