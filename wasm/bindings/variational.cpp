// The module for variational inference.
#include "inference/variational.hpp"

#include "bindings/conversions.hpp"
#include "core/draws.hpp"
#include "figures/contours.hpp"

namespace optlab::bindings {
namespace {

using namespace emscripten;
using VariationalRun = Driver<Variational>;

void bindModels() {
  OPTLAB_RECORD(NormalFit, mean, sd, correlation, elbo, kl);
  OPTLAB_RECORD(Iterate, x, value, gradient);
  register_optional<NormalFit>();
  class_<DensityModel>("DensityModel")
      .function(
          "bulk", +[](const DensityModel& model) { return model.bulk; })
      .function("densityAt", &DensityModel::densityAt)
      .function(
          "logEvidence",
          +[](const DensityModel& model) { return model.exact ? model.exact->logEvidence : NAN; })
      .function(
          "moments",
          +[](const DensityModel& model) {
            return model.exact ? std::optional(fitOf(model.exact->mean, model.exact->covariance))
                               : std::nullopt;
          })
      .function(
          "contours",
          +[](const DensityModel& model, Window window, int side, const ContourStyle& style) {
            return shadeContours(model.slope, window, side, style);
          })
      .function(
          "estimate", +[](const DensityModel& model, const Vector& parameters, const Matrix& z) {
            return Elbo(model).estimate(parameters,
                                        {z, Vector::Constant(z.rows(), 1 / static_cast<double>(z.rows()))});
          });
  function(
      "normalData", +[](int count, double mean, double sd, std::uint32_t seed) -> Vector {
        return mean + sd * Draws(seed).normal(count).array();
      });
  function("normalMeanModel", &normalMeanModel);
  function("betaLogitModel", &betaLogitModel);
  function("normalModel", &normalModel);
  registerAttempt<DensityModel>("DensityModel");
  function(
      "typedModel",
      +[](const Formula& potential) { return attempt<DensityModel>([&] { return typedModel(potential); }); });
}

}  // namespace

EMSCRIPTEN_BINDINGS(variational) {
  bindModels();
  OPTLAB_RECORD(VariationalSettings, isFullRank, isForward, usesAdam, rate, samples, seed, start, spread);
  registerAttempt<VariationalRun>("Variational");
  function(
      "openVariational", +[](const DensityModel& model, const VariationalSettings& settings, int steps) {
        return attempt<VariationalRun>(
            [&] { return std::make_unique<VariationalRun>(Variational(model, settings), steps); });
      });
  withDriver(class_<VariationalRun>("Variational"))
      .function(
          "outcome", +[](const VariationalRun& run) { return run.outcome(); })
      .function(
          "current", +[](const VariationalRun& run) { return run.solver().current(); })
      .function(
          "best", +[](const VariationalRun& run) { return run.solver().best(); })
      .function(
          "history", +[](const VariationalRun& run, int count) { return run.solver().history(count); })
      .function(
          "draws", +[](const VariationalRun& run) { return run.solver().draws(); })
      .function(
          "gradient", +[](const VariationalRun& run) { return run.solver().gradient(); })
      .function("stabilityLimit", +[](const VariationalRun& run) { return run.solver().stabilityLimit(); });
}

}  // namespace optlab::bindings
