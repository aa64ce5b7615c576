// Optlab on each workload of peers/, through open().
import { open } from "optlab";
import { ADAM, RING, layer, meanSquare, mlpParams, uniform } from "./peers/data.mjs";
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

/** Writes these tensors over those of a run. */
async function startFrom(run, tensors) {
  const bytes = await run.save();
  const start = 8 + new DataView(bytes.buffer).getUint32(0, true);
  new Float32Array(bytes.buffer, start).set(tensors.flatMap((values) => [...values]));
  await run.load(bytes);
}

/** The peers' weights have the outputs last and an input's channel before that. Ours are the other way round. */
function reordered({ shape, data }, channels = shape.at(-2) ?? 1) {
  const outputs = shape.at(-1);
  const places = data.length / outputs / channels;
  return data.map((_, k) => {
    const [output, channel, place] = [
      Math.floor(k / places / channels),
      Math.floor(k / places) % channels,
      k % places,
    ];
    return data[(place * channels + channel) * outputs + output];
  });
}

/** From the peers' weights. The value is the last batch's loss, over `share`. */
const training =
  (name, params, weights, share = 1) =>
  async (backend) => {
    const run = await open(name, { backend, rate: ADAM.lr, ...params });
    await startFrom(run, weights());
    let result;
    return {
      advance: async (steps) => (result = await run.step(steps)),
      value: () => result.history.at(-1)[1] / share,
    };
  };

const perceptron = (widths) => () => mlpParams(widths).map((each) => reordered(each));
const convolutional = () =>
  [...layer(10, [3, 3, 1, 16]), ...layer(11, [3, 3, 16, 32]), ...layer(12, [800, 10])].map((each, k) =>
    reordered(each, k === 4 ? 32 : undefined),
  );

/** Our rule has 2η where the peer's has η. We take the same ratings in another random order. */
async function factorizing() {
  const [count, factors] = [80_000, 50];
  const integers = (seed, low, high) =>
    Int32Array.from(uniform(seed, count, low, high), (x) => Math.min(x, high - 1));
  const [users, items, values] = [integers(1, 0, 943), integers(2, 0, 1682), integers(3, 1, 6)];
  const ratings = Array.from(users, (user, k) => `${user},${items[k]},${values[k]}`).join("\n");
  const run = await open("recommender", {
    ratings,
    factors,
    biases: false,
    rate: 0.0025,
    penalty: 0.02,
    holdout: 0,
    epochs: 10_000,
  });
  const rowsOf = (ids, all) =>
    [...new Set(ids)].flatMap((id) => [...all.subarray(id * factors, (id + 1) * factors), 0]);
  await startFrom(run, [
    rowsOf(users, uniform(4, 943 * factors, 0, 0.3)),
    rowsOf(items, uniform(5, 1682 * factors, 0, 0.3)),
  ]);
  let result;
  return {
    advance: async (epochs) => (result = await run.step(epochs)),
    value: () => result.history.at(-1)[1],
  };
}

const steining = (particles) => onRing({ method: "svgd", particles, rate: 0.05, bandwidth: 2 });

/** One of the peers' steps is two of our half-steps. */
const transporting = (form, valueOf) => async (backend) => {
  const cloud = (seed) => [...uniform(seed, 2000, 0, 1)].map((value, k) => value + ",;"[k % 2]).join("");
  const params = {
    kind: "clouds",
    sources: cloud(1),
    sinks: cloud(2),
    epsilon: 0.05,
    tolerance: 0,
    steps: 1e7,
    form,
    backend,
  };
  const { advance, value } = await iterating("transport", params, ({ logV }) =>
    meanSquare(logV.map(valueOf)),
  );
  return { advance: (steps) => advance(2 * steps), value };
};

const onSine = [...uniform(1, 32, -3, 3)].map((x) => `${x},${Math.sin(x)}`).join(";");

export const optlab = {
  mlp: training("mlp", { points: onSine, steps: 1e7 }, perceptron([1, 64, 64, 64, 1])),
  // These two train on the real digits, where the peers have random pixels.
  score: training("digit-generator", { sigma: 0.5, steps: 1e7 }, perceptron([64, 512, 512, 512, 64]), 64),
  cnn: training("cnn", { epochs: 100 }, convolutional),
  mf: factorizing,
  "lmc-ring": onRing({ particles: 1e5, rate: 0.01 }),
  "lmc-million": onRing({ particles: 1e6, rate: 0.01 }),
  // The data are our own, of the same size.
  "lmc-logistic": (backend) =>
    iterating("posterior", { truth: "1,-2,0", prior: 1, steps: 1e7, backend }, ({ solution }) =>
      meanSquare(solution.flat()),
    ),
  "svgd-250": steining(250),
  "svgd-2000": steining(2000),
  "svgd-5000": steining(5000),
  "sinkhorn-kernel": transporting("auto", Math.exp),
  "sinkhorn-log": transporting("log", Number),
  "lp-tiny": solving(tiny),
  "lp-median": solving(medianRegression),
};
