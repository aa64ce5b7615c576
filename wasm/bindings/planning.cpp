// The module for Markov decision processes.
#include "dynamic/planning.hpp"

#include "bindings/conversions.hpp"
#include "dynamic/grid_world.hpp"

namespace optlab::bindings {

using PlanningRun = Driver<Planner>;

EMSCRIPTEN_BINDINGS(planning) {
  using namespace emscripten;
  registerEnum<Planning>();
  OPTLAB_RECORD(Mdp, states, actions, transitions, rewards, terminal, discount);
  OPTLAB_RECORD(Episodes, sample, returns, mean, standardError);
  registerAttempt<Mdp>("Mdp");
  function(
      "gridWorld", +[](const std::vector<std::string>& rows, double slip, double reward, double discount) {
        return attempt<Mdp>([&] { return gridWorld(rows, slip, reward, discount); });
      });
  withDriver(class_<PlanningRun>("PlanningRun"))
      .function("outcome", &PlanningRun::outcome)
      .function(
          "values", +[](const PlanningRun& run) { return run.solver().values(); })
      .function(
          "policy", +[](const PlanningRun& run) { return run.solver().policy(); })
      .function(
          "terminal", +[](const PlanningRun& run) { return run.solver().mdp().terminal; })
      .function(
          "exactValues", +[](const PlanningRun& run) { return optimalValues(run.solver().mdp()); })
      .function(
          "valuesOf", +[](const PlanningRun& run,
                          const std::vector<int>& policy) { return run.solver().mdp().valuesOf(policy); })
      .function(
          "qValues",
          +[](const PlanningRun& run, const Vector& values) { return run.solver().mdp().qValues(values); })
      .function(
          "history", +[](const PlanningRun& run, const Vector& exact) { return run.solver().history(exact); })
      .function(
          "simulate", +[](const PlanningRun& run, int start, int count, std::uint32_t seed) {
            return simulate(run.solver().mdp(), run.solver().policy(), start, count, seed);
          });
  registerAttempt<PlanningRun>("PlanningRun");
  function(
      "openPlanningRun", +[](Mdp mdp, bool paysOnce, Planning method, double threshold, int steps) {
        return attempt<PlanningRun>([&] {
          mdp.check();
          if (paysOnce) mdp.terminal = mdp.absorbingStates();
          return std::make_unique<PlanningRun>(Planner(mdp, method, threshold), steps);
        });
      });
  function("bestActions", &bestActions);
}

}  // namespace optlab::bindings
