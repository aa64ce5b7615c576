// The module for projections and statistical models.
#include "bindings/datasets.hpp"
#include "bindings/descent.hpp"
#include "figures/probabilities.hpp"
#include "figures/region.hpp"
#include "figures/simplex_figure.hpp"
#include "statistics/likelihood.hpp"
#include "statistics/logistic.hpp"
#include "statistics/sgd.hpp"

namespace optlab::bindings {
namespace {

using namespace emscripten;

void bindProjections() {
  function("project", +[](Constraint set, const Vector& x) { return set.project(x); });
  function("euclideanDivergence", &euclideanDivergence);
  function("entropyDivergence", &entropyDivergence);
  function("divergenceBall", &divergenceBall);
  function("shadeSimplex", &shadeSimplex);
}

void bindLikelihoods() {
  openable<Likelihood, std::string, Vector>("Likelihood")
      .function("estimate", &Likelihood::estimate)
      .function("outcome", &Likelihood::outcome)
      .function("standardError", &Likelihood::standardError)
      .function("curves", &Likelihood::curves);

  OPTLAB_RECORD(LogisticFit, isSeparable, coefficients, loss, standardErrors);
  function("simulateLogistic", &simulateLogistic);
  function("fitLogistic", &fitLogistic);
  class_<LogisticLoss>("LogisticLoss")
      .constructor<Matrix, Vector>()
      .function("weights", &LogisticLoss::weights)
      .function(
          "predictors", +[](const LogisticLoss& loss, const Vector& b) -> Vector { return loss.x() * b; })
      .function(
          "descend",
          +[](const LogisticLoss& loss, const Vector& start, const DescentSettings& settings, int steps) {
            return descend([&] { return std::make_unique<LogisticLoss>(loss); }, start, settings, steps);
          })
      .function(
          "shadeSlice",
          +[](const LogisticLoss& loss, const Vector& b, Window window, int side, const ContourStyle& style) {
            const int cells =
                std::clamp(static_cast<int>(std::sqrt(4e4 / static_cast<double>(loss.x().rows()))), 20, 32);
            return shadeContours(loss.slice(b, window, cells), {}, side, style);
          });
  function("sigmoids", +[](const Vector& z) -> Vector { return z.unaryExpr(&sigmoid); });
  function("lineWithin", &lineWithin);
  function("shadeProbabilities", &shadeProbabilities);
}

void bindSgd() {
  registerEnum<Schedule>();
  OPTLAB_RECORD(SgdSettings, batch, epochs, rate, schedule, seed);
  class_<SgdProblem>("SgdProblem")
      .constructor<Dataset>()
      .constructor(+[](int rows, int features, double noise, std::uint32_t seed) {
        return std::make_unique<SgdProblem>(simulateRegression(rows, features, noise, seed));
      })
      .function(
          "best", +[](const SgdProblem& problem) { return problem.best.coefficients; })
      .function("fullDescent", &SgdProblem::fullDescent)
      .function(
          "leastError", +[](const SgdProblem& problem) { return problem.best.sumOfSquares / problem.rows(); })
      .function(
          "stepOn", +[](SgdProblem& problem, const std::vector<int>& rows, const Vector& b, double rate) {
            return problem.stepOn(rows, b, rate);
          });
  withDriver(class_<SgdRun>("Sgd"))
      .function("outcome", &SgdRun::outcome)
      .function("history", &SgdRun::history)
      .function(
          "coefficients", +[](const SgdRun& run) { return run.sgd().coefficients(); })
      .function(
          "excess", +[](const SgdRun& run) { return run.sgd().excess(); })
      .function(
          "rate", +[](const SgdRun& run) { return run.sgd().rateAt(run.steps()); })
      .function("gradients", +[](const SgdRun& run, int count) { return run.sgd().gradients(count); });
  registerAttempt<SgdRun>("Sgd");
  function(
      "openSgd", +[](SgdProblem& problem, SgdSettings settings) {
        return attempt<SgdRun>([&] { return std::make_unique<SgdRun>(problem, settings); });
      });
}

}  // namespace

EMSCRIPTEN_BINDINGS(models) {
  bindDescent();
  bindUnits();
  bindProjections();
  bindLikelihoods();
  bindSgd();
}

}  // namespace optlab::bindings
