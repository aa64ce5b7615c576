import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { buildSync } from "esbuild";
import { compare } from "../conformance/compare.mjs";
import { dice } from "../node/dice.mjs";
import { finishIn, loseGpu, startBrowser } from "./harness.mjs";

buildSync({
  entryPoints: ["tests/browser/page/fixed-batch.mjs"],
  bundle: true,
  format: "esm",
  outdir: "build/test-page",
});
const folders = {
  "/module": "dist/module",
  "/site": "dist/site",
  "/wasm": "build/wasm",
  "/page": "build/test-page",
};
const browser = await startBrowser({ webgpu: true, folders });
after(() => browser.stop());

const solveIn = async (page, backend, input) =>
  JSON.parse(
    await page.evaluate(
      async ([backend, input]) =>
        JSON.stringify(await (await import("/page/fixed-batch.js")).solveOn(backend, JSON.parse(input))),
      [backend, JSON.stringify(input)],
    ),
  );

test("networks.json passes on WebGPU, to float32 accuracy", async (t) => {
  const page = await browser.visit(t, browser.host(""));
  const { cases } = JSON.parse(readFileSync("tests/reference/networks.json", "utf8"));
  assert.equal(cases.length, 5);
  for (const { name, input, expected } of cases)
    compare(await solveIn(page, "webgpu", input), expected, 1e-5, name);
});

test("products, maps and pooling agree with the CPU on awkward shapes", async (t) => {
  const page = await browser.visit(t, browser.host(""));
  const { list, uniform, whole } = dice(2);
  const random = (scale, size, ...rest) =>
    list(size, () => (rest.length > 0 ? random(scale, ...rest) : scale * (2 * uniform() - 1)));
  const layer = (outputs, ...inputs) => ({
    weight: random(inputs.reduce((a, b) => a * b) ** -0.5, outputs, ...inputs),
    bias: random(0.3, outputs),
  });
  const dense = (batch, inputs, hidden, outputs, activation) => ({
    layers: ["linear", activation, "linear"],
    parameters: [layer(hidden, inputs), layer(outputs, hidden)],
    loss: "mse",
    x: random(2, batch, inputs),
    y: random(1, batch, outputs),
  });
  const inputs = [
    dense(1, 1, 1, 1, "tanh"),
    dense(33, 17, 65, 31, "silu"),
    dense(1001, 3, 33, 2, "tanh"), // the weights' gradients are summed in parts
    dense(2, 515, 7, 1, "relu"), // and here the outputs
    {
      layers: ["conv", "silu", "conv", "maxpool", "relu", "flatten", "linear"],
      parameters: [layer(5, 3, 3, 3), layer(7, 5, 3, 3), layer(10, 7 * 4 * 3)],
      loss: "cross_entropy",
      x: random(2, 9, 3, 13, 10),
      labels: list(9, () => whole(0, 9)),
    },
  ];
  for (const [k, problem] of inputs.entries()) {
    const input = { ...problem, rate: 0, steps: 1 };
    compare(await solveIn(page, "webgpu", input), await solveIn(page, "wasm", input), 2e-6, `problem ${k}`);
  }
});

test("batches, noise and updates agree with the CPU, from the same seed", async (t) => {
  const page = await browser.visit(t, browser.host(""));
  const small = { width: 5, depth: 2, activation: "tanh", batch: 7, seed: 4e9 };
  for (const [name, params, steps, fields] of [
    ["mlp", { ...small, count: 13, method: "nesterov", rate: 0.01 }, 270, ["curve", "history"]],
    ["mlp", { ...small, method: "rmsprop" }, 5, ["curve"]],
    [
      "score-field",
      { ...small, steps: 9, particles: 33, moves: 5, annealed: true, step: 1e-3 },
      14,
      ["solution", "history", "field"],
    ],
    ["cnn", { batch: 3, method: "gd", rate: 0.05 }, 3, ["history", "reading"]],
  ]) {
    const [cpu, gpu] = [
      await finishIn(page, name, { ...params, backend: "wasm" }, steps),
      await finishIn(page, name, { ...params, backend: "webgpu" }, steps),
    ];
    assert.equal(gpu.backend, "webgpu");
    const tolerance = name === "score-field" ? 1e-3 : 1e-4; // noise needs sin and cos, which WGSL lets be off by 5e-4
    for (const field of fields) compare(gpu[field], cpu[field], tolerance, `${name}.${field}`);
  }
});

test("after a lost device, training goes on from its checkpoint on the CPU", async (t) => {
  const page = await browser.visit(t, browser.host(""));
  const params = { width: 6, depth: 1, rate: 0.01, steps: 60 };
  await page.evaluate(async (params) => {
    window.run = await (await import("/module/index.js")).open("mlp", { ...params, backend: "webgpu" });
    await window.run.step(20);
    await window.run.save(); // which takes a checkpoint
    await window.run.step(3);
  }, params);
  await loseGpu(page);
  const { backend, steps, message, curve } = await page.evaluate(() => window.run.finish());
  assert.deepEqual([backend, steps], ["wasm", 60]);
  assert.match(message, /GPU was lost, so training went on from step 2[03] on the CPU/);
  compare(curve, (await finishIn(page, "mlp", params)).curve, 1e-4);
});
