// The module for smooth minimisation and least squares.
#include "bindings/conversions.hpp"
#include "figures/basin_map.hpp"
#include "formula/grid.hpp"
#include "smooth/descent_run.hpp"
#include "smooth/formula_problem.hpp"
#include "statistics/polynomial.hpp"
#include "statistics/regression.hpp"

namespace optlab::bindings {
namespace {

using namespace emscripten;

struct Analysis {
  Iterate point;
  Curvature curvature;
  PointKind kind = PointKind::NotCritical;
};

Analysis analyse(const Formula& formula, const Vector& x) {
  FormulaProblem problem(formula);
  const Iterate point = problem.at(x);
  return {.point = point, .curvature = curvatureOf(problem.hessian(x)), .kind = classify(problem, point)};
}

std::unique_ptr<Problem> problemOf(const Formula& formula, const DescentSettings& settings) {
  return std::make_unique<FormulaProblem>(formula, settings.ascending ? -1 : 1);
}

void bindCalculus() {
  registerEnum<Definiteness>();
  registerEnum<PointKind>();
  value_object<Iterate>("Iterate")
      .field("x", &Iterate::x)
      .field("value", &Iterate::value)
      .field("gradient", &Iterate::gradient);
  value_object<Curvature>("Curvature")
      .field("hessian", &Curvature::hessian)
      .field("eigenvalues", &Curvature::eigenvalues)
      .field("definiteness", &Curvature::definiteness);
  value_object<Analysis>("Analysis")
      .field("point", &Analysis::point)
      .field("curvature", &Analysis::curvature)
      .field("kind", &Analysis::kind);
  function("analyse", &analyse);
  function(
      "valuesAt",
      +[](const Formula& formula, const Vector& xs) { return valuesAt(formula.valueProgram(), xs); });
}

void bindDescent() {
  value_object<MethodSettings>("MethodSettings")
      .field("name", &MethodSettings::name)
      .field("rate", &MethodSettings::rate);
  value_object<DescentSettings>("DescentSettings")
      .field("method", &DescentSettings::method)
      .field("tolerance", &DescentSettings::tolerance)
      .field("ascending", &DescentSettings::ascending);
  value_object<Path>("Path")
      .field("steps", &Path::steps)
      .field("points", &Path::points)
      .field("values", &Path::values);
  value_object<DescentFrame>("DescentFrame")
      .field("step", &DescentFrame::step)
      .field("from", &DescentFrame::from)
      .field("to", &DescentFrame::to)
      .field("curvature", &DescentFrame::curvature);

  withDriver(class_<DescentRun>("Descent"))
      .function("outcome", &DescentRun::outcome)
      .function("current", &DescentRun::current)
      .function("path", &DescentRun::path)
      .function("frame", &DescentRun::frame);
  registerAttempt<DescentRun>("Descent");
  function(
      "openDescent",
      +[](const Formula& formula, const Vector& start, const DescentSettings& settings, int steps) {
        return attempt<DescentRun>([&] {
          return std::make_unique<DescentRun>(problemOf(formula, settings), start, settings, steps);
        });
      });

  class_<Basins>("Basins")
      .constructor(+[](const Formula& formula, const DescentSettings& settings, Window window) {
        return std::make_unique<Basins>(problemOf(formula, settings), settings, window);
      })
      .function("advance", &Basins::advance)
      .function("ended", &Basins::ended)
      .function("progress", &Basins::progress)
      .function("attractors", &Basins::attractors)
      .function("shade", &shadeBasins);
}

void bindLeastSquares() {
  value_object<Sample>("Sample").field("x", &Sample::x).field("y", &Sample::y);
  registerAttempt<Sample>("Sample");
  function(
      "sampleFunction", +[](const Formula& formula, double from, double to, int count) {
        return attempt<Sample>([&] { return sampleFunction(formula, from, to, count); });
      });
  function(
      "polynomialAt", +[](const Vector& coefficients, const Vector& xs) -> Vector {
        return powersOf(xs, static_cast<int>(coefficients.size()) - 1) * coefficients;
      });

  value_object<RegressionSettings>("RegressionSettings")
      .field("rate", &RegressionSettings::rate)
      .field("steps", &RegressionSettings::steps)
      .field("scaling", &RegressionSettings::scaling);
  value_object<Fit>("Fit")
      .field("coefficients", &Fit::coefficients)
      .field("sumOfSquares", &Fit::sumOfSquares)
      .field("meanSquaredError", &Fit::meanSquaredError);
  value_object<FitHistory>("FitHistory")
      .field("steps", &FitHistory::steps)
      .field("coefficients", &FitHistory::coefficients)
      .field("meanSquaredErrors", &FitHistory::meanSquaredErrors);
  withDriver(openable<Regression, Matrix, Vector, RegressionSettings>("Regression"))
      .function("outcome", &Regression::outcome)
      .function("closedForm", &Regression::closedForm)
      .function("rank", &Regression::rank)
      .function("descent", &Regression::descent)
      .function("flow", &Regression::flow)
      .function("descentHistory", &Regression::descentHistory)
      .function("flowHistory", &Regression::flowHistory)
      .function("frame", &Regression::frame)
      .function("stabilityLimit", &Regression::stabilityLimit)
      .function("conditionNumber", &Regression::conditionNumber);
  function(
      "openPolynomialRegression", +[](const Sample& sample, int degree, RegressionSettings settings) {
        return attempt<Regression>(
            [&] { return std::make_unique<Regression>(powersOf(sample.x, degree), sample.y, settings); });
      });
}

}  // namespace

EMSCRIPTEN_BINDINGS(smooth) {
  bindCalculus();
  bindDescent();
  bindLeastSquares();
}

}  // namespace optlab::bindings
