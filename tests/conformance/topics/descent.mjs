import { open } from "../shipped.mjs";

export default async function descent({ variables, ...params }) {
  const formula = params.formula.replace(/[A-Za-z]\w*/g, (name) =>
    variables.includes(name) ? `x${variables.indexOf(name) + 1}` : name,
  );
  const run = await open("descent", { ...params, formula, tolerance: 0 });
  const { runs, objective } = await run.finish();
  run.close();
  // A run stops once a step no longer moves it; the reference goes on standing still.
  const { points } = runs[0].path;
  const isStill = ["converged", "stalled"].includes(runs[0].status);
  return {
    iterates: Array.from({ length: params.steps }, (_, k) => points[k + 1] ?? (isStill && points.at(-1))),
    final_value: objective,
  };
}
