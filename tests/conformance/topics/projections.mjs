import { constraintOf, settingsOf, statesOf } from "../descending.mjs";
import { unsupported, using, wasm } from "../shipped.mjs";

const METHODS = { projected_gradient: "projected", exponentiated_gradient: "exponentiated" };

export default async function projections(input) {
  const models = await wasm("models");
  const { kind, A, b, start, rate, steps } = input;
  if (kind === "projection") return { projection: models.project(constraintOf(input), input.point) };
  if (kind === "bregman")
    return {
      euclidean: models.euclideanDivergence(input.x, input.y),
      entropy: models.entropyDivergence(input.x, input.y),
    };
  if (!METHODS[kind]) unsupported(kind);

  const formula = A.map(
    (row, i) => `(${row.map((entry, j) => `(${entry})x${j + 1}`).join("+")}-(${b[i]}))^2`,
  ).join("+");
  const settings = settingsOf(METHODS[kind], rate, constraintOf(input));
  return using(models.openFormula(formula, start.length), (parsed) => {
    const iterates = statesOf(models.openDescent(parsed, start, settings, steps), steps).map(({ x }) => x);
    const end = using(
      models.openDescent(parsed, start, settings, 1e5),
      (run) => (run.advance(1e5), run.current()),
    );
    return { iterates, optimum: end.x, optimal_value: end.value };
  });
}
