// One test for each of the smaller widgets: it changes something by hand, and checks the numbers.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertClose } from "../node/close.mjs";
import {
  centreOf,
  control,
  drag,
  handle,
  numbersIn,
  pictureOf,
  press,
  resultOf,
  settled,
  startBrowser,
  type,
} from "./harness.mjs";

const browser = await startBrowser();
after(() => browser.stop());

const open = async (t, name, attributes = "") =>
  (await browser.embed(t, `<opt-${name} ${attributes}></opt-${name}>`)).widget;

test("taylor", async (t) => {
  const widget = await open(t, "taylor");
  const { criticalPoints } = await type(widget, "formula", "x^3 - 3x");
  assertClose(
    criticalPoints.map(({ x }) => x),
    [-1, 1],
    1e-12,
  );
  assert.match(await widget.locator("tbody").innerText(), /local maximum[^]*local minimum/);
  await drag(handle(widget, "Point"), [-100, 0]);
  const [a] = await numbersIn(widget, "point");
  const { slope, curvature } = await resultOf(widget);
  assert.ok(a < 1);
  assertClose([slope, curvature], [3 * a * a - 3, 6 * a], 1e-12);
});

test("surface", async (t) => {
  const widget = await open(t, "surface", 'formula="x^2 y"');
  await drag(handle(widget, "Point"), [-150, 20]);
  const [x, y] = await numbersIn(widget, "point");
  const { gradient, hessian } = await resultOf(widget);
  assertClose([gradient, hessian], [2 * x * y, x * x, 2 * y, 2 * x, 2 * x, 0], 1e-12);
  const before = await pictureOf(widget, 1);
  await drag(widget.locator(".turnable"), [-80, 20]);
  assert.deepEqual(await numbersIn(widget, "turn"), [70, 45]);
  assert.notEqual(await pictureOf(widget, 1), before);
});

test("quadratic-form", async (t) => {
  const widget = await open(t, "quadratic-form");
  const { eigenvalues, definiteness, gradient } = await type(widget, "a22", "-2");
  assertClose([eigenvalues, gradient], [-Math.sqrt(20), Math.sqrt(20), 7, -4], 1e-12);
  assert.equal(definiteness, "indefinite");
  assert.match(await widget.locator(".working").innerText(), /which agrees[^]*does not agree/);
});

test("likelihood", async (t) => {
  const widget = await open(t, "likelihood");
  assertClose((await type(widget, "tails", "20")).solution, [0.75], 1e-15);
  await control(widget, "model").selectOption("poisson");
  await handle(await settled(widget), "Observation 1 ").press("ArrowRight");
  assertClose((await resultOf(widget)).solution, [4.1], 1e-15);
});

test("convex-set", async (t) => {
  const widget = await open(t, "convex-set", 'segment="-1,-0.5; 1,-0.5"');
  assert.deepEqual((await resultOf(widget)).outside, []);
  await press(widget, "Show a counterexample");
  const { convex, endsInside, outside } = await resultOf(widget);
  assert.deepEqual([convex, endsInside, outside.length], [false, true, 1]);
  const dent = handle(widget, "Vertex 4");
  await drag(dent, [0, (await centreOf(handle(widget, "Vertex 5")))[1] - (await centreOf(dent))[1] - 20]);
  assert.equal((await resultOf(widget)).convex, true);
});

test("convex-function", async (t) => {
  const widget = await open(t, "convex-function");
  assert.match((await resultOf(widget)).message, /not a proof/);
  await type(widget, "chord", "0,0.1");
  assert.equal((await type(widget, "formula", "|x - 1| - max(x - 2, 0)")).chordFails, false);
  await press(widget, "Show the counterexample");
  const { chordFails, counterexample } = await resultOf(widget);
  assert.ok(chordFails);
  assertClose(
    [counterexample.x, counterexample.excess],
    [2, (counterexample.to - counterexample.from) / 4],
    0.01,
  );
});

test("momentum-map", async (t) => {
  const widget = await open(t, "momentum-map");
  await widget.locator(".pad").click(); // the middle: rate 2/κ and β = ½
  const { contraction, best } = await resultOf(widget);
  assertClose([await numbersIn(widget, "rate"), await numbersIn(widget, "beta")], [0.08, 0.5], 0.004);
  assertClose([contraction, best.contraction], [(1.42 + Math.sqrt(1.42 ** 2 - 2)) / 2, 2 / 3], 0.03);
});

test("projection", async (t) => {
  const widget = await open(t, "projection", 'formula="(x-3)^2 + (y-4)^2" steps="200"');
  assertClose((await type(widget, "radius", "1")).solution, [0.6, 0.8], 1e-8);
  await control(widget, "set").selectOption("box");
  assertClose((await resultOf(widget)).solution, [1, 1], 0);
});

test("mirror-descent", async (t) => {
  const widget = await open(t, "mirror-descent", 'preset="linear" steps="5"');
  await drag(handle(widget, "Start"), [30, -40]);
  const weights = (await numbersIn(widget, "start")).map((share, i) => share * Math.exp(-[1, 1.5, 3][i]));
  assert.ok(weights[2] > Math.exp(-3) / 3);
  assertClose(
    (await resultOf(widget)).solution,
    weights.map((weight) => weight / (weights[0] + weights[1] + weights[2])),
    1e-12,
  );
});

test("sgd", async (t) => {
  const widget = await open(t, "sgd");
  const noisy = await resultOf(widget);
  await type(widget, "batch", "5000");
  const { steps, solution, closedForm } = await type(widget, "rate", "0.5");
  assert.deepEqual([noisy.steps, steps], [1560, 10]);
  assertClose(solution, closedForm, 1e-8);
  assertClose(noisy.solution, closedForm, 0.12);
});

test("logistic-regression", async (t) => {
  // Each place has both classes, so the fit is the log-odds at each.
  const widget = await open(
    t,
    "logistic-regression",
    'points="0,0,0; 0,0,1; 1,0,0; 1,0,1; 0,1,0; 0,1,1; 0,1,1"',
  );
  assertClose((await resultOf(widget)).solution, [0, 0, Math.log(2)], 1e-9);
  await widget.locator(".pad").click({ position: { x: 20, y: 20 } });
  assert.equal((await numbersIn(widget, "points")).length, 24);
  await drag(handle(widget, "Point 8"), [40, 0]);
  assert.ok((await numbersIn(widget, "points"))[21] > -2.4);
  await press(widget, "Remove");
  await handle(widget, "Point 8").click();
  assertClose((await resultOf(widget)).solution, [0, 0, Math.log(2)], 1e-9);
  await handle(widget, "Point 7").click(); // removes the 0 there, and leaves only 1s above the axis
  assert.equal((await resultOf(widget)).status, "no-optimum");
});

test("descent races methods, each with its own settings and state", async (t) => {
  const widget = await open(t, "descent", 'formula="x^2+y^2" start="1,0" rate="0.25" steps="2"');
  await press(widget, "Add a method to the race");
  await settled(widget);
  assertClose(
    (await type(widget, "beta", "0.5")).runs.map(({ solution }) => solution),
    [0.25, 0, 0, 0],
    1e-15,
  );
  assert.match(await widget.locator(".working").innerText(), /v ← 0\.5 v/);
  await control(widget, "method").selectOption("newton");
  assert.deepEqual(
    (await resultOf(widget)).runs.map(({ method, rate, status }) => [method, rate, status]),
    [
      ["gd", 0.25, "step-limit"],
      ["newton", 1, "converged"],
    ],
  );

  const [flat, loss] = [await pictureOf(widget), await pictureOf(widget, 1)];
  await control(widget, "relief").check();
  await control(await settled(widget), "chart").selectOption("digits");
  assert.notEqual(await pictureOf(await settled(widget)), flat);
  assert.notEqual(await pictureOf(widget, 1), loss);
  await press(widget, "Remove this method");
  assert.equal((await resultOf(widget)).runs.length, 1);
});

test("every preset of every widget draws, and saves its numbers", async (t) => {
  const { experiments } = await import("../../build/site/generate.mjs");
  const { page } = await browser.embed(
    t,
    experiments.map(({ name }) => `<opt-${name}></opt-${name}>`).join(""),
  );
  for (const { name, presets } of experiments) {
    const widget = await settled(page.locator(`opt-${name}`));
    const [download] = await Promise.all([page.waitForEvent("download"), press(widget, "Save CSV")]);
    assert.equal(download.suggestedFilename(), `${name}.csv`);
    for (const preset of Object.keys(presets)) {
      await widget.evaluate((element, preset) => element.setAttribute("preset", preset), preset);
      assert.deepEqual(
        [await (await settled(widget)).getAttribute("state"), await control(widget, "preset").inputValue()],
        ["ready", preset],
        name,
      );
    }
  }
});
