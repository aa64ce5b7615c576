import { using, wasm } from "../shipped.mjs";

export default async function mdp({ transitions, rewards, terminal, discount, threshold }) {
  const convex = await wasm("planning");
  const model = {
    states: rewards.map(String),
    actions: Object.keys(transitions),
    transitions: transitions.flat(),
    rewards,
    terminal,
    discount,
  };
  const plan = (method) =>
    using(convex.openPlanningRun(model, false, method, threshold, 1e6), (run) => {
      run.advance(1e6);
      return {
        sweeps: run.steps(),
        values: run.values(),
        policy: run.policy(),
        q_values: run.qValues(run.values()),
      };
    });
  const exact = plan("policy");
  const isBest = convex.bestActions(exact.q_values);
  return {
    ...exact,
    optimal_actions: rewards.map((_, s) => isBest.flatMap((row, a) => (row[s] ? [a] : []))),
    value_iteration: plan("value"),
  };
}
