// The cases of tests/reference, computed by SciPy, JAX and Optax.
#include "reference.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "smooth/formula_problem.hpp"
#include "statistics/likelihood.hpp"
#include "statistics/logistic.hpp"
#include "statistics/polynomial.hpp"
#include "statistics/regression.hpp"
#include "statistics/sgd.hpp"

namespace optlab::testing {
namespace {

Formula formulaOf(const Json& input) {
  return {input["formula"].get<std::string>(), Variables::named(input["variables"])};
}

Matrix iteratesOf(DescentRun& run, int steps) {
  Matrix iterates(steps, run.current().x.size());
  for (int k = 0; k < steps; ++k) {
    run.advance(1);
    iterates.row(k) = run.current().x;
  }
  return iterates;
}

void checkMiniBatches(const Case& c) {
  SgdProblem problem({.x = toMatrix(c.input["X"]), .y = toVector(c.input["y"])});
  Matrix iterates = toMatrix(c.expected["iterates"]);
  Vector b = Vector::Zero(iterates.cols());
  for (Index k = 0; k < iterates.rows(); ++k) {
    b = problem.stepOn(c.input["batches"][k].get<std::vector<int>>(), b, c.input["rate"]);
    iterates.row(k) = b;
  }
  c.check(iterates, "iterates");
}

std::string snakeCase(std::string_view words) {
  std::string result(words);
  std::ranges::replace(result, ' ', '_');
  return result;
}

}  // namespace

TEST_CASE("reference: expressions") {
  forEachCase("expressions", 63, [](const Case& c) {
    FormulaProblem problem(formulaOf(c.input));
    const Iterate point = problem.at(toVector(c.input["point"]));
    const Curvature curvature = curvatureOf(problem.hessian(point.x));
    c.check(point.value, "value");
    c.check(point.gradient, "gradient");
    c.check(curvature.hessian, "hessian");
    c.check(curvature.eigenvalues, "eigenvalues");
    CHECK(snakeCase(nameOf(curvature.definiteness)) == c.expected["definiteness"].get<std::string>());
    CHECK(snakeCase(nameOf(classify(problem, point))) == c.expected["classification"].get<std::string>());
    return true;
  });
}

TEST_CASE("reference: descent") {
  forEachCase("descent", 34, [](const Case& c) {
    const Json& in = c.input;
    const MethodSettings method{.name = in["method"],
                                .rate = in["rate"],
                                .beta = in.value("beta", 0.0),
                                .decay = in.value("decay", 0.0),
                                .beta1 = in.value("beta1", 0.0),
                                .beta2 = in.value("beta2", 0.0),
                                .epsilon = in.value("epsilon", 0.0)};
    DescentRun run(std::make_unique<FormulaProblem>(formulaOf(in)), toVector(in["start"]), {.method = method},
                   in["steps"]);
    c.check(iteratesOf(run, in["steps"]), "iterates");
    c.check(run.current().value, "final_value");
    return true;
  });
}

TEST_CASE("reference: projections") {
  forEachCase("projections", 26, [](const Case& c) {
    const Json& in = c.input;
    const auto names = namesOf(Constraint::Kind{});
    const auto kind =
        static_cast<Constraint::Kind>(std::ranges::find(names, in.value("set", "none")) - names.begin());
    const Constraint set{.kind = kind,
                         .lower = in.value("lower", 0.0),
                         .upper = in.value("upper", 0.0),
                         .radius = in.value("radius", 0.0)};
    if (in["kind"] == "projection") {
      c.check(set.project(toVector(in["point"])), "projection");
    } else if (in["kind"] == "bregman") {
      c.check(euclideanDivergence(toVector(in["x"]), toVector(in["y"])), "euclidean");
      c.check(entropyDivergence(toVector(in["x"]), toVector(in["y"])), "entropy");
    } else {
      const MethodSettings method{.name = in["kind"] == "projected_gradient" ? "projected" : "exponentiated",
                                  .rate = in["rate"],
                                  .constraint = set};
      DescentRun run(std::make_unique<SumOfSquares>(toMatrix(in["A"]), toVector(in["b"])),
                     toVector(in["start"]), {.method = method, .tolerance = 1e-11}, 20000);
      c.check(iteratesOf(run, in["steps"]), "iterates");
      run.advance(20000);
      c.check(run.current().x, "optimum");
      c.check(run.current().value, "optimal_value");
    }
    return true;
  });
}

TEST_CASE("reference: maximum likelihood") {
  forEachCase("mle", 6, [](const Case& c) {
    const Json& in = c.input;
    const Likelihood likelihood(in["kind"],
                                toVector(in.contains("data") ? in["data"] : Json{in["heads"], in["tails"]}));
    const Matrix curves = likelihood.curves(toVector(in["at"]));
    c.check(likelihood.estimate()[0], "estimate");
    c.check(likelihood.value(likelihood.estimate()[0]), "log_likelihood");
    c.check(curves.row(0).transpose(), "values");
    c.check(curves.row(1).transpose(), "slopes");
    return true;
  });
}

TEST_CASE("reference: logistic regression") {
  forEachCase("logistic_regression", 5, [](const Case& c) {
    const Matrix x = toMatrix(c.input["X"]);
    const Vector y = toVector(c.input["y"]);
    LogisticLoss loss(x, y);
    if (c.input["kind"] == "evaluate") {
      const Iterate point = loss.at(toVector(c.input["coefficients"]));
      c.check(point.value, "loss");
      c.check(point.gradient, "gradient");
      c.check(loss.hessian(point.x), "hessian");
      return true;
    }
    DescentRun run(std::make_unique<LogisticLoss>(loss), Vector::Zero(x.cols()),
                   {.method = {.name = "newton", .rate = 1}}, c.input["steps"]);
    const Matrix iterates = iteratesOf(run, c.input["steps"]);
    c.check(iterates, "iterates");
    c.check(Vector::NullaryExpr(iterates.rows(), [&](Index k) { return loss.at(iterates.row(k)).value; }),
            "losses");
    const LogisticFit fit = fitLogistic(x, y);
    CHECK(fit.isSeparable == c.expected["separable"].get<bool>());
    if (fit.isSeparable) return true;
    c.check(fit.coefficients, "coefficients");
    c.check(fit.loss, "loss");
    c.check(fit.standardErrors, "standard_errors");
    return true;
  });
}

TEST_CASE("reference: least squares") {
  forEachCase("least_squares", 8, [](const Case& c) {
    if (c.input["kind"] == "sgd") {
      checkMiniBatches(c);
      return true;
    }
    const Matrix x = c.input["kind"] == "matrix" ? toMatrix(c.input["X"])
                                                 : powersOf(toVector(c.input["x"]), c.input["degree"]);
    Regression regression(x, toVector(c.input["y"]), {.rate = c.input.value("rate", 0.0), .steps = 5000});
    c.check(regression.closedForm().coefficients, "coefficients");
    c.check(regression.closedForm().sumOfSquares, "sse");
    CHECK(regression.rank() == c.expected["rank"].get<int>());
    checkClose(regression.stabilityLimit() / c.expected["stability_limit"].get<double>(), 1, c.tolerance);
    const auto checkpoints = c.input.value("checkpoints", std::vector<int>());
    for (std::size_t i = 0; i < checkpoints.size(); ++i) {
      regression.advance(checkpoints[i] - regression.steps());
      const Case state{c.input, c.expected["gd"][i], c.tolerance};
      state.check(regression.descent().coefficients, "coefficients");
      state.check(regression.descent().sumOfSquares, "sse");
    }
    return true;
  });
}

}  // namespace optlab::testing
