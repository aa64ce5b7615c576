// The module for descent on typed surfaces, least squares, and marking exercises.
#include "bindings/descent.hpp"
#include "calculus/marking.hpp"
#include "core/draws.hpp"
#include "figures/basin_map.hpp"
#include "figures/model_contour.hpp"
#include "figures/relief.hpp"
#include "formula/grid.hpp"
#include "smooth/descent_run.hpp"
#include "smooth/formula_problem.hpp"
#include "smooth/momentum_rate.hpp"
#include "statistics/polynomial.hpp"
#include "statistics/regression.hpp"

namespace optlab::bindings {
namespace {

using namespace emscripten;

void bindBasins() {
  class_<Basins>("Basins")
      .constructor(+[](const Formula& formula, const DescentSettings& settings, Window window) {
        return std::make_unique<Basins>(
            std::make_unique<FormulaProblem>(formula, settings.ascending ? -1 : 1), settings, window);
      })
      .function("advance", &Basins::advance)
      .function("ended", &Basins::ended)
      .function("progress", &Basins::progress)
      .function("attractors", &Basins::attractors)
      .function("shade", &shadeBasins);
}

struct Analysis {
  Iterate point;
  Curvature curvature;
  Matrix axes;  // a row for each eigenvector of the Hessian
  PointKind kind = PointKind::NotCritical;
};

Analysis analyse(const Formula& formula, const Vector& x) {
  FormulaProblem problem(formula);
  Analysis analysis{.point = problem.at(x), .curvature = curvatureAt(problem, x)};
  if (analysis.curvature.hessian.allFinite())
    analysis.axes = spectrumOf(analysis.curvature.hessian).vectors.transpose();
  analysis.kind = classify(problem, analysis.point);
  return analysis;
}

/// A row of gradient for each row of `points`.
Matrix gradientsAt(const Formula& formula, Matrix points) {
  FormulaProblem problem(formula);
  for (Index i = 0; i < points.rows(); ++i) points.row(i) = problem.at(points.row(i)).gradient;
  return points;
}

void bindSurfaces() {
  OPTLAB_RECORD(Analysis, point, curvature, axes, kind);
  function("analyse", &analyse);
  function("gradientsAt", &gradientsAt);
  function(
      "valuesAt",
      +[](const Formula& formula, const Vector& xs) { return valuesAt(formula.valueProgram(), xs); });
  function("times", +[](const Matrix& matrix, const Vector& x) -> Vector { return matrix * x; });
  function("modelContour", &modelContour);

  value_array<Viewpoint>("Viewpoint").element(&Viewpoint::azimuth).element(&Viewpoint::elevation);
  OPTLAB_RECORD(Relief, image, projection, low, high);
  function(
      "shadeRelief",
      +[](const Formula& formula, Window window, Viewpoint viewpoint, int side, const ContourStyle& style) {
        return shadeRelief(formula.valueProgram(), window, viewpoint, side, style);
      });

  OPTLAB_RECORD(MomentumAnalysis, condition, looksAhead);
  function(
      "contraction",
      +[](MomentumAnalysis analysis, double rate, double beta) { return analysis.contraction(rate, beta); });
  function("bestMomentum", +[](MomentumAnalysis analysis) { return analysis.best(); });
  function(
      "shadeContraction", +[](MomentumAnalysis analysis, Window window, int side, const ContourStyle& style) {
        return shadeContours(analysis.map(window, 240), analysis.levels(), side, style);
      });
}

void bindExercises() {
  OPTLAB_RECORD(Mark, isRight, feedback);
  function("markAnswer", &markAnswer);
  function(
      "drawIndex", +[](std::uint32_t seed, std::uint32_t stream, int bound) {
        return Draws(seed, stream).indices(1, bound)[0];
      });
}

void bindLeastSquares() {
  OPTLAB_RECORD(Sample, x, y);
  registerAttempt<Sample>("Sample");
  function(
      "sampleFunction", +[](const Formula& formula, double from, double to, int count) {
        return attempt<Sample>([&] { return sampleFunction(formula, from, to, count); });
      });
  function("withNoise", &withNoise);
  function(
      "polynomialAt", +[](const Vector& coefficients, const Vector& xs) -> Vector {
        return powersOf(xs, static_cast<int>(coefficients.size()) - 1) * coefficients;
      });

  OPTLAB_RECORD(RegressionSettings, rate, steps, scaling);
  OPTLAB_RECORD(Fit, coefficients, sumOfSquares, meanSquaredError);
  OPTLAB_RECORD(FitHistory, steps, coefficients, meanSquaredErrors);
  withDriver(openable<Regression, Matrix, Vector, RegressionSettings>("Regression"))
      .function("outcome", &Regression::outcome)
      .function("closedForm", &Regression::closedForm)
      .function("rank", &Regression::rank)
      .function("rate", &Regression::rate)
      .function("descent", &Regression::descent)
      .function("flow", &Regression::flow)
      .function("descentHistory", &Regression::descentHistory)
      .function("flowHistory", &Regression::flowHistory)
      .function("frame", &Regression::frame)
      .function("stabilityLimit", &Regression::stabilityLimit)
      .function("conditionNumber", &Regression::conditionNumber);
  function(
      "openPolynomialRegression", +[](const Sample& sample, int degree, RegressionSettings settings) {
        return attempt<Regression>([&] { return fitPolynomial(sample, degree, settings); });
      });
}

}  // namespace

EMSCRIPTEN_BINDINGS(smooth) {
  bindDescent();
  bindBasins();
  bindSurfaces();
  bindExercises();
  bindLeastSquares();
}

}  // namespace optlab::bindings
