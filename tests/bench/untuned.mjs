// Whole runs at odd and large sizes, through open() in Node. Each is at a size and at ten times it.
import { open } from "../../dist/module/index.js";
import { dice } from "../node/dice.mjs";
import { round } from "./page/timing.mjs";

function table(rows, isClass) {
  const { list, uniform } = dice(rows);
  const lines = list(rows, () => {
    const x = list(11, () => 2 * uniform() - 1);
    const y = x.reduce((sum, value, j) => sum + value * Math.cos(j), 2 * (uniform() - uniform()));
    return [...x.map((value) => value.toFixed(4)), isClass ? Number(y > 0) : y.toFixed(4)].join();
  });
  return {
    table: [[...list(11, () => "x").map((x, j) => x + j), "y"].join(), ...lines].join("\n"),
    target: "y",
  };
}

const waves = (terms) =>
  `x^2+y^2+${Array.from({ length: terms }, (_, k) => `sin(${k + 1}x+y)/${(k + 3) ** 3}`).join("+")}`;

const fitting = (name, isClass, params) => [name, 10_000, (rows) => ({ ...table(rows, isClass), ...params })];

/** The experiment, the smaller size, and its parameters at a size. */
const RUNS = {
  "least-squares": fitting("least-squares"),
  "logistic-regression": fitting("logistic-regression", true),
  "quantile-regression": fitting("quantile-regression"),
  lasso: fitting("lasso"),
  "best-subset": fitting("best-subset"),
  sgd: fitting("sgd"),
  svm: fitting("svm", true, { margin: "soft" }),
  "descent-terms": ["descent", 70, (terms) => ({ formula: waves(terms), steps: 1000, tolerance: 0 })],
  "sampler-terms": ["sampler", 70, (terms) => ({ formula: waves(terms), particles: 1001, steps: 100 })],
  "sampler-particles": ["sampler", 99_991, (particles) => ({ particles, steps: 100, method: "mala" })],
  "posterior-rows": ["posterior", 997, (rows) => ({ rows, particles: 101, steps: 300 })],
  "transport-points": ["transport", 333, (points) => ({ kind: "clouds", points, epsilon: 0.02 })],
  "mlp-width": ["mlp", 33, (width) => ({ width, steps: 500 })],
  "mlp-batch": ["mlp", 100, (batch) => ({ batch, width: 61, steps: 500 })],
  "mlp-single": ["mlp", 33, (width) => ({ width, batch: 1, steps: 2000 })],
};

async function* untuned([name, small, paramsAt]) {
  for (const size of [small, 10 * small]) {
    const params = paramsAt(size);
    const start = performance.now();
    const run = await open(name, params);
    const { status } = await run.finish();
    yield { size, ms: round(performance.now() - start, 3), status };
    run.close();
  }
}

export const workloads = Object.fromEntries(
  Object.entries(RUNS).map(([name, run]) => [`untuned-${name}`, () => untuned(run)]),
);
