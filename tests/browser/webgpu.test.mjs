// Chromium always has a software adapter under this flag, so none of these is ever skipped.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { buildSync } from "esbuild";
import { open } from "optlab";
import { compare } from "../conformance/compare.mjs";
import { GPU_CHECKS, POTENTIALS } from "../gpu/checks.mjs";
import { assertClose } from "../node/close.mjs";
import {
  finishIn,
  loseGpu,
  pictureOf,
  press,
  resultAfter,
  resultOf,
  settled,
  startBrowser,
} from "./harness.mjs";

buildSync({
  entryPoints: ["tests/gpu/fixed-batch.mjs"],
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
      async ([backend, input]) => {
        const { solverFrom } = await import("/page/fixed-batch.js");
        window.solve ??= await solverFrom(await (await fetch("/wasm/learning.wasm")).arrayBuffer());
        return JSON.stringify(await window.solve(backend, JSON.parse(input)));
      },
      [backend, JSON.stringify(input)],
    ),
  );

for (const [name, check] of Object.entries(GPU_CHECKS)) {
  test(`on WebGPU: ${name}`, async (t) => {
    const page = await browser.visit(t, browser.host(""));
    await check({ finish: (...args) => finishIn(page, ...args), solve: (...args) => solveIn(page, ...args) });
  });
}

test("the CPU gives the same particles in a browser as in Node", async (t) => {
  const page = await browser.visit(t, browser.host(""));
  for (const formula of POTENTIALS) {
    const params = { formula, particles: 257, steps: 25, rate: 0.01, backend: "wasm" };
    const inNode = await open("sampler", params);
    assert.deepEqual((await inNode.finish()).solution, (await finishIn(page, "sampler", params)).solution);
    inNode.close();
  }
});

test("auto takes a GPU only if it is hardware", async (t) => {
  const page = await browser.visit(t, browser.host(""));
  const isSoftware = await page.evaluate(
    async () =>
      (await navigator.gpu.requestAdapter({ powerPreference: "high-performance" })).info.isFallbackAdapter,
  );
  assert.equal(
    (await finishIn(page, "sampler", { particles: 60000, steps: 1 })).backend,
    isSoftware ? "wasm" : "webgpu",
  );
});

test("a million particles on the GPU draw the CPU's picture", async (t) => {
  const pixels = async (backend) => {
    const { widget } = await browser.embed(
      t,
      `<opt-sampler preset="million" spread="2" steps="3" backend="${backend}"></opt-sampler>`,
    );
    const start = await pictureOf(widget);
    await press(widget, "Play");
    assert.deepEqual(await (await settled(widget)).evaluate(({ result }) => [result.steps, result.backend]), [
      3,
      backend,
    ]);
    assert.notEqual(await pictureOf(widget), start);
    return widget
      .locator("canvas")
      .first()
      .evaluate((canvas) => [...canvas.getContext("2d").getImageData(150, 150, 200, 200).data]);
  };
  const [cpu, gpu] = [await pixels("wasm"), await pixels("webgpu")];
  const meanDifference = cpu.reduce((sum, value, i) => sum + Math.abs(value - gpu[i]), 0) / cpu.length;
  assert.ok(meanDifference < 0.5, String(meanDifference));
});

for (const button of ["Play", "Go to the end"]) {
  test(`after a lost device, “${button}” finishes on the CPU and says so`, async (t) => {
    const { page, widget } = await browser.embed(
      t,
      '<opt-sampler backend="webgpu" steps="20"></opt-sampler>',
    );
    const before = await resultAfter(widget, "Go to the end");
    await press(widget, "Reset to the start");
    await settled(widget);
    await loseGpu(page);
    await press(widget, button);
    const { backend, steps, message, solution } = await resultOf(widget);
    assert.deepEqual([before.backend, backend, steps], ["webgpu", "wasm", 20]);
    assert.match(message, /GPU was lost/);
    assertClose(solution, before.solution, 1e-3);
  });
}

test("Sinkhorn converges on WebGPU, and starts again on the CPU if that is lost", async (t) => {
  const page = await browser.visit(t, browser.host(""));
  const { status, objective } = await finishIn(page, "transport", { preset: "small", backend: "webgpu" });
  assert.equal(status, "converged");
  assertClose(objective, 1.834968, 1e-4);
  await page.evaluate(async () => {
    window.run = await (
      await import("/module/index.js")
    ).open("transport", { preset: "small", backend: "webgpu" });
    await window.run.step(3);
  });
  await loseGpu(page);
  const after = await page.evaluate(() => window.run.finish());
  assert.deepEqual([after.backend, after.status], ["wasm", "converged"]);
  assert.match(after.message, /GPU was lost/);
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

test("requests that share a message to the worker each get their own answer", async (t) => {
  const page = await browser.visit(t, browser.host(""));
  const answers = await page.evaluate(async () => {
    const { open } = await import("/module/index.js");
    const runs = await Promise.all([3, 5, 7].map((width) => open("mlp", { width, depth: 1 })));
    const outcomes = await Promise.allSettled([
      runs[0].save(),
      runs[1].load(new Uint8Array(9)),
      runs[2].save(),
    ]);
    return outcomes.map(
      ({ value, reason }) => reason?.name ?? value.length - 8 - new DataView(value.buffer).getUint32(0, true),
    );
  });
  const bytesFor = (width) => 4 * (3 * width + 1);
  assert.deepEqual(answers, [bytesFor(3), "InputError", bytesFor(7)]);
});
