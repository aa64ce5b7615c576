// Chromium always has a software adapter under this flag, so none of these is ever skipped.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { open } from "optlab";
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

const browser = await startBrowser({ webgpu: true, folders: { "/module": "dist/module" } });
after(() => browser.stop());

const flatMoments = ({ moments }) => Object.values(moments).flatMap(Object.values);

// Between them, every operation that a shader can hold. WGSL lets sin and cos be off by 5e-4.
const POTENTIALS = [
  "(sqrt(x^2+y^2)-6)^2/0.18",
  "-log(exp(-((x+20)^2+y^2)/2) + exp(-((x-20)^2+y^2)/2))",
  "x^2+y^2 + tanh(100x)/1e4 + sin(x+40) + cos(y) + atan(x y) + tan(sin(x))",
  "x^2+y^2 + sinh(sin(x)) + cosh(cos(y)) + asin(sin(x)/2) + acos(cos(y)/2) + sigmoid(x)",
  "(1+x^2)^1.3 + 2^y + (y/9)^66 + max(x,y)^2 + min(x,-y)^2 + |x|^3",
  "x - 3log(x+9) + y^2",
  "x^2 + 1e-45exp(100) + y^2",
];

test("CPU and GPU agree from the same seed", async (t) => {
  const page = await browser.visit(t, browser.host(""));
  for (const [i, formula] of POTENTIALS.entries()) {
    const params = {
      formula,
      particles: [1000, 257, 1][i % 3],
      steps: 25,
      rate: 0.01,
      seed: 4_000_000_000 + i,
    };
    const [cpu, gpu] = [
      await finishIn(page, "sampler", { ...params, backend: "wasm" }),
      await finishIn(page, "sampler", { ...params, backend: "webgpu" }),
    ];
    assert.deepEqual([cpu.backend, gpu.backend, gpu.status], ["wasm", "webgpu", "step-limit"], gpu.message);
    assertClose(gpu.solution, cpu.solution, 1e-3);
    assertClose(flatMoments(gpu), flatMoments(cpu), 2e-4);
    const inNode = await open("sampler", params);
    assert.deepEqual((await inNode.finish()).solution, cpu.solution);
    inNode.close();
  }
});

test("the GPU keeps particles in the domain, and reports divergence", async (t) => {
  const page = await browser.visit(t, browser.host(""));
  const { solution } = await finishIn(page, "sampler", {
    formula: "x + sqrt(x) + y^2",
    backend: "webgpu",
    steps: 60,
  });
  assert.equal(solution.filter(([x]) => x > 0).length, 250);
  const wild = { formula: "x^4+y^4", rate: 50 };
  const { status, lost, backend } = await finishIn(page, "sampler", { ...wild, backend: "webgpu" });
  assert.deepEqual(
    [status, lost, backend],
    ["diverged", (await finishIn(page, "sampler", wild)).lost, "webgpu"],
  );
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
