import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertClose } from "../node/close.mjs";
import {
  control,
  drag,
  handle,
  numbersIn,
  pictureOf,
  press,
  resultAfter,
  resultOf,
  settled,
  startBrowser,
  stroke,
  type,
} from "./harness.mjs";

const browser = await startBrowser();
after(() => browser.stop());

const open = async (t, name, attributes = "") =>
  (await browser.embed(t, `<opt-${name} ${attributes}></opt-${name}>`)).widget;

test("variational finds the mode that its start is dragged to, and scrubs", async (t) => {
  const widget = await open(t, "variational", 'preset="two-modes"');
  assertClose((await resultOf(widget)).solution, -2, 0.1);
  await drag(handle(widget, "Start"), [130, 0]);
  const { solution, best } = await resultOf(widget);
  assertClose([solution, best.kl], [2, -Math.log(0.4)], 0.1);
  const end = await pictureOf(widget);
  await press(widget, "Reset to the start");
  assert.notEqual(await pictureOf(await settled(widget)), end);
  await control(widget, "direction").selectOption("forward");
  assertClose((await resultOf(widget)).solution, -0.4, 1e-3);
});

test("transport takes a drawn histogram, and steps by halves", async (t) => {
  const widget = await open(t, "transport", 'preset="small"');
  await stroke(widget, [
    [0.25, 0.5],
    [0.9, 0.5],
  ]);
  const masses = await numbersIn(widget, "from");
  assertClose(masses, Array(4).fill(masses[0]), 0);
  assertClose((await resultOf(widget)).exact.cost, 0.15 + 0.2 + 0.15, 1e-12);
  await press(widget, "Reset to the start");
  for (const rule of [/u ← p/, /v ← q/]) {
    await resultAfter(widget, "One step");
    assert.match(await widget.locator(".working").innerText(), rule);
  }
});

test("transport re-solves 200 points a side as a cloud is dragged, and takes a drawn one", async (t) => {
  const widget = await open(t, "transport", 'preset="clouds" points="200" first="disc" second="disc"');
  await drag(handle(widget, "The first cloud").first(), [60, 0]);
  const [across, up] = await numbersIn(widget, "shift");
  assertClose(Math.sqrt((await resultOf(widget)).exact.cost), Math.hypot(across, up), 0.03);
  await stroke(widget, [
    [0.25, 0.2],
    [0.8, 0.2],
  ]);
  assert.equal((await resultOf(widget)).logU.length, (await numbersIn(widget, "sources")).length / 2);
});

test("word-mover names unknown words, and keeps text as text", async (t) => {
  const widget = await open(t, "word-mover");
  await type(widget, "text", "king queen zorb");
  const { solution, message } = await type(widget, "others", "apple fruit\n<img src=x> prince royalty");
  assertClose(solution[0], 7.608, 0.01);
  assert.match(message, /“zorb”/);
  const first = await pictureOf(widget);
  await press(widget, "<img src=x> prince royalty");
  assert.notEqual(await pictureOf(await settled(widget)), first);
});

test("sampler runs three methods side by side, each with its own step", async (t) => {
  const widget = await open(t, "sampler", 'steps="200" rate="0.02"');
  await control(widget, "method").selectOption("langevin,mala,svgd");
  await settled(widget);
  const { runs } = await type(widget, "rate-2", "0.1");
  assert.deepEqual(
    runs.map(({ method, rate, solution }) => [method, rate, solution.length]),
    [
      ["langevin", 0.02, 250],
      ["mala", 0.1, 250],
      ["svgd", 0.3, 250],
    ],
  );
  assert.equal(await widget.locator(".multiples canvas").count(), 3);
  assert.match(await widget.locator(".verdict").innerText(), /MALA\..*% of the proposals were accepted/);
});

test("playing a run of no steps is no error", async (t) => {
  const widget = await open(t, "posterior", 'steps="0"');
  assert.equal((await resultAfter(widget, "Play")).steps, 0);
  assert.equal(await widget.evaluate((element) => element.state), "ready");
});

test("posterior narrows with more customers", async (t) => {
  const widget = await open(t, "posterior", 'rows="250" steps="400" rate="3e-3"');
  const wide = await resultAfter(widget, "Go to the end");
  await type(widget, "rate", "1e-3");
  const narrow = await type(widget, "rows", "1000");
  assert.ok(Math.max(wide.distance, narrow.distance) < 4 / Math.sqrt(300));
  assertClose(wide.moments[1].sd / narrow.moments[1].sd, 2, 0.5);
});
