// The module for optimal transport.
#include "bindings/devices.hpp"
#include "bindings/fused.hpp"
#include "inference/transport/network_simplex.hpp"
#include "inference/transport/pictures.hpp"
#include "inference/transport/sinkhorn.hpp"

namespace optlab::bindings {

using namespace emscripten;

/// An exact plan that stays in wasm.
struct KeptPlan {
  Matrix plan;
};

EMSCRIPTEN_BINDINGS(transport) {
  useFused(fastestSweep, "sweep");
  bindDevices();
  OPTLAB_RECORD(ExactPlan, plan, cost);
  openable<TransportProblem, Vector, Vector, Matrix, Matrix, bool>("TransportProblem")
      .constructor<Vector, Vector, Matrix>()
      .function("isSmall", &TransportProblem::isSmall)
      .function(
          "sources", +[](const TransportProblem& problem) { return problem.sources.places; })
      .function(
          "sinks", +[](const TransportProblem& problem) { return problem.sinks.places; })
      .function("expanded", &TransportProblem::expanded)
      .function("leastStreamedEpsilon", &leastStreamedEpsilon)
      .function("solveExactly", &solveExactly);
  class_<KeptPlan>("KeptPlan")
      .constructor(+[](const TransportProblem& problem) { return KeptPlan{solveExactly(problem).plan}; })
      .function(
          "costIn",
          +[](const KeptPlan& kept, const TransportProblem& problem) { return problem.costOf(kept.plan); })
      .function(
          "expandedIn",
          +[](const KeptPlan& kept, const TransportProblem& problem) { return problem.expanded(kept.plan); })
      .function("parcels", +[](const KeptPlan& kept, int parts) { return parcelsOf(kept.plan, parts); });

  OPTLAB_RECORD(SinkhornSettings, epsilon, steps, tolerance, isAlwaysLog);
  OPTLAB_RECORD(PlanSummary, cost, regularised, marginalError, rowSums, columnSums);
  registerAttempt<Sinkhorn>("Sinkhorn");
  function(
      "openSinkhorn", +[](const TransportProblem& problem, const SinkhornSettings& settings, Device& device,
                          bool isStreamed) {
        return attempt<Sinkhorn>(
            [&] { return std::make_unique<Sinkhorn>(problem, settings, isStreamed ? &device : nullptr); });
      });
  withDriver(class_<Sinkhorn>("Sinkhorn"))
      .function("review", &Sinkhorn::review)
      .function("outcome", &Sinkhorn::outcome)
      .function("logSteps", &Sinkhorn::logSteps)
      .function("history", &Sinkhorn::history)
      .function(
          "logU", +[](const Sinkhorn& run) { return run.potentials().first; })
      .function(
          "logV", +[](const Sinkhorn& run) { return run.potentials().second; })
      .function("planRows", &Sinkhorn::planRows)
      .function(
          "parcels", +[](const Sinkhorn& run, const std::vector<int>& sources,
                         int parts) { return parcelsOf(run.planRows(sources), parts); })
      .function("summary", &Sinkhorn::summary);

  function("cloudOf", &cloudOf);
  function("interpolated", &interpolated);
}

}  // namespace optlab::bindings
