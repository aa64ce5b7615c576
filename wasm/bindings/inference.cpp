// The module for sampling.
#include "bindings/datasets.hpp"
#include "bindings/devices.hpp"
#include "figures/density.hpp"
#include "inference/posterior.hpp"
#include "inference/sampler.hpp"

namespace optlab::bindings {
namespace {

using namespace emscripten;
using SamplerRun = Driver<Sampler>;
using PosteriorRun = Driver<PosteriorSampler>;

void bindTarget() {
  OPTLAB_RECORD(Spread, mean, sd);
  OPTLAB_RECORD(Moments, x, y, radius);
  register_optional<Moments>();
  OPTLAB_RECORD(Target, hasFiniteIntegral, moments, bulk, extent, logIntegral, covariance, entropy);
  registerAttempt<Target>("Target");
  function(
      "surveyTarget",
      +[](const Formula& potential) { return attempt<Target>([&] { return surveyTarget(potential); }); });
}

/// What both kinds of run have. On a GPU they are stepped ahead of their reviews, so those name their step.
template <class Run>
class_<Run> bindSwarm(const char* name) {
  registerAttempt<Run>(name);
  class_<Run> binding(name);
  withDriver(binding)
      .function(
          "requestCensus", +[](Run& run) { run.solver().requestCensus(); })
      .function(
          "review", +[](Run& run, int steps) { return run.solver().review(steps); })
      .function(
          "health", +[](const Run& run) { return run.solver().swarm().health(); })
      .function(
          "history", +[](const Run& run) { return run.solver().swarm().history(); })
      .function(
          "outcomeAfter", +[](const Run& run, int steps) {
            return run.solver().outcome({.steps = steps, .atLimit = steps >= run.stepLimit()});
          });
  return binding;
}

void bindPotentials() {
  registerEnum<SwarmSettings::Method>();
  OPTLAB_RECORD(SwarmSettings, method, rate, bandwidth);
  OPTLAB_RECORD(Health, distance, chance, acceptance, bandwidth);
  class_<Potential>("Potential")
      .function(
          "preciseIterates", +[](const Potential& potential, const SwarmSettings& settings,
                                 const Matrix& start, int steps, const std::vector<Matrix>& noise) {
            return preciseIterates(schemeOf(potential, settings, static_cast<int>(start.rows())), potential,
                                   start, steps, noise);
          });
  function("typedPotential", &typedPotential);
  function("logisticPotential", &logisticPotential);
}

void bindPosterior() {
  OPTLAB_RECORD(Dataset, x, y, truth);
  bindUnits();
  OPTLAB_RECORD(PosteriorMoments, mode, mean, covariance, sds);
  register_type<std::vector<Spread>>("Spread[]");
  function("simulateLogistic", &simulateLogistic);
  function("posteriorMoments", &posteriorMoments);
  bindSwarm<PosteriorRun>("PosteriorSampler")
      .function("particles", +[](const PosteriorRun& run) { return run.solver().particles(); });
  function(
      "openPosteriorSampler",
      +[](Device& device, const Potential& potential, const PosteriorMoments& exact,
          const SwarmSettings& settings, int particles, std::uint32_t seed, int steps) {
        return attempt<PosteriorRun>([&] {
          return std::make_unique<PosteriorRun>(
              PosteriorSampler(device, potential, exact, settings, particles, seed), steps);
        });
      });
}

void bindSampler() {
  value_array<std::array<double, 2>>("Point").element(emscripten::index<0>()).element(emscripten::index<1>());
  OPTLAB_RECORD(CloudSettings, particles, seed, centre, spread, square);
  OPTLAB_RECORD(Census, lost, moments);
  OPTLAB_RECORD(WorkedMove, position, gradient, noise, next, chance, pull, push);
  register_optional<WorkedMove>();

  bindSwarm<SamplerRun>("Sampler")
      .function(
          "requestPositions",
          +[](SamplerRun& run, int count) { run.solver().cloud().requestPositions(count); })
      .function(
          "positions", +[](SamplerRun& run, int count) { return run.solver().cloud().positions(count); })
      .function(
          "firstMove", +[](const SamplerRun& run, int steps) { return run.solver().firstMove(steps); })
      .function(
          "requestCounts",
          +[](SamplerRun& run, Window window, int side) { run.solver().cloud().requestCounts(window, side); })
      .function(
          "density", +[](SamplerRun& run, int side, const Palette& ramp) {
            return shadeDensity(run.solver().cloud().counts(side), side, ramp);
          });

  function(
      "openSampler", +[](Device& device, const Formula& potential, const Target& target,
                         const CloudSettings& cloud, const SwarmSettings& settings, int steps) {
        return attempt<SamplerRun>([&] {
          return std::make_unique<SamplerRun>(Sampler(device, potential, target, cloud, settings), steps);
        });
      });
}

}  // namespace

EMSCRIPTEN_BINDINGS(inference) {
  bindDevices();
  bindTarget();
  bindPotentials();
  bindSampler();
  bindPosterior();
}

}  // namespace optlab::bindings
