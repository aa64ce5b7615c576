import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { finish, open } from "../conformance/shipped.mjs";
import { assertClose } from "./close.mjs";
import { dice } from "./dice.mjs";

async function opened(t, name, params) {
  const run = await open(name, params);
  t.after(() => run.close());
  return run;
}

/** A safetensors file of 32-bit floats, written from the format's description. */
function safetensors(tensors, metadata) {
  let end = 0;
  const entries = Object.entries(tensors).map(([name, [shape, values]]) => [
    name,
    { dtype: "F32", shape, data_offsets: [end, (end += 4 * values.length)] },
  ]);
  const header = Buffer.from(JSON.stringify({ __metadata__: metadata, ...Object.fromEntries(entries) }));
  const values = Float32Array.from(Object.values(tensors).flatMap(([, each]) => each));
  return Buffer.concat([
    Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer),
    header,
    Buffer.from(values.buffer),
  ]);
}

test("mlp's median error over five seeds is under 0.015, and not with zero biases", async () => {
  const median = async (params) => {
    const results = await Promise.all([0, 1, 2, 3, 4].map((seed) => finish("mlp", { seed, ...params })));
    return results.map(({ objective }) => objective).sort((a, b) => a - b)[2];
  };
  assert.ok((await median({})) < 0.015);
  assert.ok((await median({ biases: "zero" })) > 0.03);
});

test("a rate that blows up stops with the reason", async () => {
  for (const [name, params] of [
    ["mlp", { preset: "too-fast" }],
    ["cnn", { preset: "too-fast" }],
    ["score-field", { method: "gd", rate: 50 }],
    ["recommender", { rate: 2 }],
  ]) {
    const { status, message, steps } = await finish(name, params);
    assert.deepEqual([status, steps < 100], [name === "cnn" ? "stalled" : "diverged", true], name);
    assert.match(message, /rate is too large/);
  }
});

const ABSOLUTE = {
  "0.weight": [
    [2, 1],
    [1, -1],
  ],
  "0.bias": [[2], [0, 0]],
  "2.weight": [
    [1, 2],
    [1, 1],
  ],
  "2.bias": [[1], [0.5]],
};
const TINY = { width: 2, depth: 1, steps: 0 };

test("weights of version 1 open, and so do PyTorch's", async (t) => {
  for (const metadata of [{ optlab: "1", model: "mlp" }, { format: "pt" }, undefined]) {
    const run = await opened(t, "mlp", TINY);
    await run.load(safetensors(ABSOLUTE, metadata));
    const { curve, weights } = await run.finish();
    assert.equal(weights, "loaded");
    assertClose(
      curve.y,
      curve.x.map((x) => Math.abs(x) + 0.5),
      1e-6,
    );
  }
});

test("a bad weights file is named, and changes nothing", async (t) => {
  const run = await opened(t, "mlp", TINY);
  const before = await run.finish();
  const good = safetensors(ABSOLUTE);
  for (const [bytes, reason] of [
    [Buffer.from("x,y\n1,2\n3,4\n"), /not a safetensors/],
    [Buffer.alloc(0), /not a safetensors/],
    [good.subarray(0, -1), /cut short/],
    [safetensors(ABSOLUTE, { optlab: "2" }), /newer Optlab/],
    [safetensors(ABSOLUTE, { optlab: "1", model: "cnn" }), /for cnn/],
    [safetensors({ ...ABSOLUTE, "0.bias": [[3], [0, 0, 0]] }), /0\.bias has the shape \(3\)/],
    [safetensors({ ...ABSOLUTE, "2.bias": [[1], [NaN]] }), /not finite/],
  ]) {
    await assert.rejects(run.load(bytes), reason);
    assert.deepEqual(await run.finish(), before);
  }
});

test("saved weights give the same model again", async (t) => {
  for (const [name, params, rest, shown] of [
    ["mlp", { steps: 50 }, { steps: 0 }, ({ curve }) => curve],
    ["score-field", { steps: 50, annealed: true, moves: 0 }, { steps: 0 }, ({ field }) => field],
    ["cnn", { epochs: 0.01 }, { epochs: 0 }, ({ test }) => test.confusion],
    ["recommender", { biases: true }, { epochs: 0 }, ({ top, objective }) => [top, objective]],
  ]) {
    const [first, second] = [await opened(t, name, params), await opened(t, name, { ...params, ...rest })];
    const trained = await first.finish();
    await second.load(await first.save());
    assert.deepEqual(shown(await second.finish()), shown(trained), name);
  }
});

test("the command line saves and loads weights", () => {
  const file = join(mkdtempSync(join(tmpdir(), "optlab-")), "fit.safetensors");
  const run = (...args) =>
    JSON.parse(execFileSync(process.execPath, ["dist/module/cli.js", "run", "mlp", ...args]));
  const { objective } = run("--save", file, "--half");
  assertClose(run("--load", file, "--steps", "0").objective, objective, 1e-3);
});

test("cnn learns, and its weights trained beforehand read 98%", async () => {
  assert.ok((await finish("cnn", { epochs: 0.15 })).accuracy > 0.8);
  const { accuracy, test, weights } = await finish("cnn", { weights: "trained", epochs: 0 });
  assert.ok(accuracy >= 0.98);
  assert.equal(weights, "trained");
  const counts = test.confusion.map((row) => row.reduce((sum, count) => sum + count));
  assert.deepEqual(counts, [980, 1135, 1032, 1010, 982, 892, 958, 1028, 974, 1009], "MNIST's own");
});

const DRAWN = [
  "50,10; 30,20; 22,50; 30,82; 50,90; 70,80; 77,50; 70,20; 50,10",
  "52,10; 50,50; 48,90",
  "25,30; 38,13; 58,11; 70,26; 63,46; 44,67; 25,87; 50,86; 78,86",
  "28,17; 50,9; 68,20; 62,38; 45,47; 65,54; 73,72; 58,89; 27,84",
  "38,12; 30,36; 22,56; 48,56; 76,55 | 62,15; 61,52; 60,90",
  "72,12; 36,13; 32,44; 55,41; 71,55; 69,78; 50,90; 27,83",
  "62,10; 42,28; 31,56; 35,82; 53,90; 69,76; 64,57; 47,55; 33,68",
  "24,14; 50,13; 76,13; 60,48; 45,90",
  "50,48; 32,32; 38,13; 60,11; 68,29; 50,48; 30,68; 38,88; 60,89; 70,69; 50,48",
  "68,24; 52,11; 34,18; 31,37; 48,46; 67,34; 68,20; 66,55; 61,90",
];

test("cnn reads each digit, small or large and anywhere on the pad", async (t) => {
  for (const [digit, strokes] of DRAWN.entries()) {
    for (const [scale, left, top] of [
      [1, 0, 0],
      [0.3, -15, 2],
      [0.45, 70, 55],
    ]) {
      const drawing = strokes.replace(/(\d+),(\d+)/g, (_, x, y) => `${left + scale * x},${top + scale * y}`);
      const run = await opened(t, "cnn", { weights: "trained", drawing });
      assert.equal((await run.step(0)).reading.digit, digit);
      run.close();
    }
  }
});

test("score-field learns the score of one point, and samples its normal", async () => {
  const { field, solution } = await finish("score-field", {
    points: "1,-1",
    sigma: 0.5,
    particles: 2000,
    moves: 200,
  });
  const near = field.points.flatMap(([x, y], k) => (Math.hypot(x - 1, y + 1) < 0.8 ? [k] : []));
  assertClose(
    near.map((k) => field.learned[k]),
    near.map((k) => [4 * (1 - field.points[k][0]), 4 * (-1 - field.points[k][1])]),
    0.15,
  );
  const variance = solution.reduce((sum, [x, y]) => sum + (x - 1) ** 2 + (y + 1) ** 2, 0) / 4000;
  assertClose(variance, 0.25 / (1 - 0.02), 0.025); // Langevin's bias, within four standard errors
});

test("one noise level gets the clusters' shares wrong, and annealing gets them right", async () => {
  const shareOnLeft = async (preset) =>
    (await finish("score-field", { preset })).solution.filter(([x, y]) => 4 * x + 3 * y < 0).length / 300;
  assert.ok((await shareOnLeft("unequal")) < 0.65);
  assertClose(await shareOnLeft("annealed"), 0.8, 0.08);
});

test("digit-generator's samples come near real digits", async () => {
  const rows = String(gunzipSync(readFileSync("lessons/data/digits.csv.gz")))
    .trim()
    .split("\n")
    .slice(1);
  const digits = rows.map((row) =>
    row
      .split(",")
      .slice(0, 64)
      .map((value) => value / 8 - 1),
  );
  assert.equal(digits.length, 1797);
  for (const preset of ["trained", "annealed"]) {
    const { solution, nearest, medianDistance } = await finish("digit-generator", { preset });
    const distances = solution.map((sample) =>
      Math.min(...digits.map((digit) => Math.hypot(...digit.map((value, k) => value - sample[k])))),
    );
    assertClose(
      nearest.map(([, distance]) => distance),
      distances,
      1e-6,
    );
    assert.ok(medianDistance < 2.4, `${preset}: ${medianDistance}`);
  }
});

test("ratings may mix their line ends", async () => {
  const rows = ["1,10,4.5", "1,20,3", "2,10,2.5", "2,30,5"];
  const fit = async (ratings) => (await finish("recommender", { preset: "toy", ratings })).objective;
  assert.equal(await fit(`${rows[0]}\r\n${rows[1]}\n${rows[2]}\r${rows[3]}`), await fit(rows.join("\n")));
});

test("recommender beats the biases by both methods, with the right titles", async () => {
  for (const method of ["sgd", "adam"]) {
    const { testError, baselines, ratings, favourites, yours } = await finish("recommender", {
      data: "movielens",
      method,
      rated: "260,5; 1196,5; 356,1; 597,1",
    });
    assert.equal(ratings, 100_004);
    assertClose([testError, baselines.biases, baselines.mean], [0.875, 0.885, 1.058], 0.012);
    assert.ok(testError < baselines.biases - 0.004);
    assert.deepEqual(
      [favourites[0].id, favourites[0].title],
      ["1172", "Cinema Paradiso (Nuovo cinema Paradiso) (1989)"],
    );
    assert.equal(yours.filter(({ id }) => id !== "260" && id !== "1196").length, 10);
  }
});

test("recommender recovers a table of low rank from some of its entries", async () => {
  const { list, uniform } = dice(8);
  const [p, q] = [60, 40].map((count) => list(count, () => [uniform() + 0.5, 2 * uniform() - 1]));
  const lines = p.flatMap(([a, b], user) =>
    q.map(([c, d], item) => `u${user},i${item},${(a * c + b * d).toFixed(5)}`),
  );
  const { testError } = await finish("recommender", {
    ratings: lines.join("\n"),
    factors: 2,
    biases: false,
    penalty: 0,
    rate: 0.02,
    epochs: 200,
    holdout: 0.5,
  });
  assert.ok(testError < 1e-3);
});

test("ratings as people save them read as the clean ones do", async () => {
  const rows = [
    [1, 10, 4.5],
    [1, 20, 1],
    [2, 10, 4],
    [2, 30, 2.5],
    [3, 20, 5],
  ];
  const joined = (mark, more = "") => rows.map((row) => row.join(mark) + more).join("\n");
  const outcome = async (ratings) => (await finish("recommender", { ratings })).objective;
  const clean = await outcome(joined(","));
  for (const text of [
    joined("\t", "\t881250949"),
    joined("::", "::978300760"),
    `\uFEFFuserId,movieId,rating,timestamp\r\n${joined(",", ",1").replaceAll("\n", "\r\n")}\r\n\r\n`,
    `My ratings\nuser;film;score\n${joined(";").replaceAll(".", ",")}`,
    `"","rating","movieId","userId"\n${rows.map((row, k) => `"${k}",${row.toReversed()}`).join("\n")}`,
  ])
    assert.equal(await outcome(text), clean, text);
  await assert.rejects(outcome("1,2,3\n1,3,NA"), /Line 2: “NA” is not a rating/);
  await assert.rejects(outcome("1,2,3\n1,3"), /Line 2/);
});
