// Optlab on each workload of peers/, through open().
import { open } from "/module/index.js";
import { RING, meanSquare } from "./peers/data.mjs";
import { medianRegression, tiny } from "./peers/lp.mjs";

async function iterating(name, params, valueOf) {
  const run = await open(name, { steps: 1e9, ...params });
  let result;
  return { advance: async (steps) => (result = await run.step(steps)), value: () => valueOf(result) };
}

/** The peers are given the gradient worked out by hand; Optlab gets the potential as text. */
const onRing = (params) => (backend) => {
  const formula = `(sqrt(x^2 + y^2) - ${RING.radius})^2 / (2 * ${RING.variance})`;
  return iterating("sampler", { formula, backend, cloud: "square", spread: 7, ...params }, ({ solution }) =>
    meanSquare(solution.flat()),
  );
};

/** The peers start from arrays, and Optlab from text. */
const solving = (build) => () => {
  const { cost, free, rows } = build();
  const sum = (terms) =>
    terms.map(([j, value]) => `${value < 0 ? "-" : "+"}${Math.abs(value)} x${j}`).join(" ");
  const lines = rows.map(({ terms, upper, equal }) => `${sum(terms)} ${equal ? "=" : "<="} ${upper}`);
  const model = [
    `min ${sum([...cost.entries()])}`,
    ...lines,
    ...cost.slice(0, free).map((_, j) => `free x${j}`),
  ].join("\n");
  let result;
  return {
    async advance(count) {
      for (let k = 0; k < count; k++) {
        const run = await open("linear-program", { model });
        result = await run.finish();
        run.close();
      }
    },
    value: () => result.objective,
  };
};

export const optlab = {
  "lmc-ring": onRing({ particles: 1e5, rate: 0.01 }),
  "lmc-million": onRing({ particles: 1e6, rate: 0.01 }),
  "lp-tiny": solving(tiny),
  "lp-median": solving(medianRegression),
};
