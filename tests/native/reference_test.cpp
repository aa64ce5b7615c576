// The cases of tests/reference, computed by SciPy, JAX and Optax.
#include "reference.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "inference/langevin.hpp"
#include "inference/target.hpp"
#include "smooth/formula_problem.hpp"
#include "statistics/polynomial.hpp"
#include "statistics/regression.hpp"

namespace optlab::testing {
namespace {

Formula formulaOf(const Json& input) {
  return {input["formula"].get<std::string>(), Variables::named(input["variables"])};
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
  forEachCase("descent", 5, [](const Case& c) {
    if (c.input["method"] != "gd") return false;
    const int steps = c.input["steps"];
    const Vector start = toVector(c.input["start"]);
    DescentRun run(std::make_unique<FormulaProblem>(formulaOf(c.input)), start,
                   {.method = {.rate = c.input["rate"]}}, steps);
    Matrix iterates(steps, start.size());
    for (int k = 0; k < steps; ++k) {
      run.advance(1);
      iterates.row(k) = run.current().x;
    }
    c.check(iterates, "iterates");
    c.check(run.current().value, "final_value");
    return true;
  });
}

TEST_CASE("reference: least squares") {
  forEachCase("least_squares", 7, [](const Case& c) {
    if (c.input["kind"] == "sgd") return false;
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

TEST_CASE("reference: Langevin on the ring") {
  forEachCase("langevin", 3, [](const Case& c) {
    const Json& ring = c.input["target"];
    if (ring["type"] != "ring") return false;
    const auto number = [&](const char* key) { return text(ring[key].get<double>(), 17); };
    const Formula potential("(sqrt(x^2+y^2+" + number("smoothing") + ")-" + number("radius") + ")^2/(2*" +
                                number("width") + "^2)",
                            2);
    if (c.input["kind"] == "moments") {
      const Spread radius = surveyTarget(potential).moments.value_or(Moments{}).radius;
      c.check(radius.mean, "mean_radius");
      c.check(radius.sd, "sd_radius");
      return true;
    }
    Matrix particles = toMatrix(c.input["particles"]);
    for (std::size_t step = 0; step < c.input["noise"].size(); ++step) {
      for (Index i = 0; i < particles.rows(); ++i) {
        particles.row(i) =
            langevinStep(potential, c.input["rate"], particles.row(i), toVector(c.input["noise"][step][i]));
      }
      checkClose(particles, toMatrix(c.expected["iterates"][step]), c.tolerance);
    }
    return true;
  });
}

}  // namespace optlab::testing
