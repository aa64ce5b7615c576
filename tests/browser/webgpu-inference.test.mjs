import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertClose } from "../node/close.mjs";
import { SAMPLING_CHECKS } from "../node/sampling-checks.mjs";
import { finishIn, loseGpu, startBrowser } from "./harness.mjs";

const browser = await startBrowser({ webgpu: true, folders: { "/module": "dist/module" } });
after(() => browser.stop());

async function finishOn(page, backend, name, params) {
  const result = await finishIn(page, name, { ...params, backend });
  assert.equal(result.backend, backend, result.message);
  return result;
}

for (const [name, check] of Object.entries(SAMPLING_CHECKS)) {
  test(`on WebGPU: ${name}`, async (t) => {
    const page = await browser.visit(t, browser.host(""));
    await check((...args) => finishOn(page, "webgpu", ...args));
  });
}

test("sums over pairs agree with the CPU, at awkward sizes", async (t) => {
  const page = await browser.visit(t, browser.host(""));
  const clouds = { kind: "clouds", sources: "0,0; 1,0.5; 0.3,0.9", points: 67, tolerance: 0 };
  for (const [name, params, tolerance] of [
    ["sampler", { method: "svgd", particles: 129, steps: 5 }, 1e-5],
    ["sampler", { method: "svgd", particles: 1, steps: 5, bandwidth: "median" }, 1e-5],
    ["posterior", { method: "svgd", particles: 5, rows: 321, steps: 5 }, 1e-5],
    ["posterior", { method: "mala", particles: 9, rows: 65, steps: 7 }, 1e-3], // noise needs WGSL's rough sin and cos
    ["posterior", { particles: 9, rows: 1, steps: 7 }, 1e-3],
    ["transport", { ...clouds, steps: 37 }, 1e-5],
    ["transport", { ...clouds, cost: "distance", epsilon: 0.1, steps: 4 }, 1e-6],
  ]) {
    const [cpu, gpu] = [
      await finishOn(page, "wasm", name, params),
      await finishOn(page, "webgpu", name, params),
    ];
    assertClose(gpu.solution, cpu.solution, tolerance);
  }
});

test("Sinkhorn converges on WebGPU, and starts again on the CPU if that is lost", async (t) => {
  const page = await browser.visit(t, browser.host(""));
  const { status, objective } = await finishOn(page, "webgpu", "transport", { preset: "small" });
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
