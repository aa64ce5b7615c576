// The module for sampling.
#include "bindings/plan.hpp"
#include "compute/cpu/cpu_device.hpp"
#include "compute/gpu/gpu_device.hpp"
#include "figures/density.hpp"
#include "inference/langevin.hpp"
#include "inference/sampler.hpp"

namespace optlab::bindings {
namespace {

using namespace emscripten;
using SamplerRun = Driver<Sampler>;

void bindDevices() {
  bindPlan();
  class_<Device>("Device").function(
      "host", +[](Device& device, int id) { return hostView(device.host({.id = id})); });
  class_<CpuDevice, base<Device>>("CpuDevice").constructor<>();
  class_<GpuDevice, base<Device>>("GpuDevice").constructor<>().function("takePlan", &GpuDevice::takePlan);
}

void bindTarget() {
  OPTLAB_RECORD(Spread, mean, sd);
  OPTLAB_RECORD(Moments, x, y, radius);
  register_optional<Moments>();
  OPTLAB_RECORD(Target, hasFiniteIntegral, moments, bulk, extent);
  registerAttempt<Target>("Target");
  function(
      "surveyTarget",
      +[](const Formula& potential) { return attempt<Target>([&] { return surveyTarget(potential); }); });
}

void bindSampler() {
  value_array<std::array<double, 2>>("Point").element(emscripten::index<0>()).element(emscripten::index<1>());
  OPTLAB_RECORD(CloudSettings, particles, seed, centre, spread, square);
  OPTLAB_RECORD(Census, lost, moments);
  OPTLAB_RECORD(WorkedMove, position, gradient, noise, next);
  register_optional<WorkedMove>();

  withDriver(class_<SamplerRun>("Sampler"))
      .function(
          "requestCensus", +[](SamplerRun& run) { run.solver().cloud().requestCensus(); })
      .function(
          "review", +[](SamplerRun& run) { return run.solver().review(); })
      .function(
          "outcomeAfter",
          +[](const SamplerRun& run, int steps) {
            return run.solver().outcome({.steps = steps, .atLimit = steps >= run.stepLimit()});
          })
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
  registerAttempt<SamplerRun>("Sampler");
  function(
      "openSampler", +[](Device& device, const Formula& potential, const Target& target,
                         const CloudSettings& cloud, double rate, int steps) {
        return attempt<SamplerRun>([&] {
          return std::make_unique<SamplerRun>(Sampler(device, potential, target, cloud, rate), steps);
        });
      });
  function("langevinStep", &langevinStep);
}

}  // namespace

EMSCRIPTEN_BINDINGS(inference) {
  bindDevices();
  bindTarget();
  bindSampler();
}

}  // namespace optlab::bindings
