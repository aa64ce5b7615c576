import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertClose, radialMoments } from "../node/close.mjs";
import { finalPictureOf, pictureOf, press, resultOf, settled, startBrowser, type } from "./harness.mjs";

const browser = await startBrowser();
after(() => browser.stop());

const stepsOf = async (widget) => (await settled(widget)).evaluate((element) => element.result.steps);
const waitForSteps = (page, steps) =>
  page.waitForFunction((steps) => document.querySelector("opt-sampler").result.steps >= steps, steps);

test("a small cloud runs at once, on a typed potential", async (t) => {
  const { widget } = await browser.embed(t, "<opt-sampler></opt-sampler>");
  assertClose(radialMoments((await resultOf(widget)).solution).mean, 6.015, 0.09);
  const { solution, targetMoments } = await type(widget, "formula", "(sqrt(x^2+y^2)-3)^2/0.18");
  assertClose([radialMoments(solution).mean, targetMoments.radius.mean], [3.03, 3.03], 0.09);
  assert.equal((await type(widget, "rate", "0.3")).status, "diverged");
});

test("a large cloud waits for a press, then plays, pauses, steps and resets", async (t) => {
  const { page, widget } = await browser.embed(t, '<opt-sampler preset="crowd"></opt-sampler>');
  assert.equal(await stepsOf(widget), 0);
  const start = await finalPictureOf(widget);
  await press(widget, "Play");
  await waitForSteps(page, 20);
  await press(widget, "Pause");
  const paused = await stepsOf(widget);
  assert.notEqual(await pictureOf(widget), start);
  await press(widget, "One step");
  assert.equal(await stepsOf(widget), paused + 1);
  assert.equal(await widget.evaluate(({ result }) => result.solution.length), 100_000);
  await press(widget, "Reset to the start");
  assert.equal(await stepsOf(widget), 0);
  assert.equal(await finalPictureOf(widget), start);
});

test("playing ends on the same particles as solving at once", async (t) => {
  const { widget } = await browser.embed(t, '<opt-sampler steps="30"></opt-sampler>');
  const solved = await resultOf(widget);
  await press(widget, "Play");
  const played = await resultOf(widget);
  for (const key of ["solution", "moments", "message"]) assert.deepEqual(played[key], solved[key]);
});

test("the move that is worked out is the one that particle 1 makes", async (t) => {
  const { widget } = await browser.embed(t, "<opt-sampler></opt-sampler>");
  await press(widget, "Reset to the start");
  const [, x, y] = /= \((\S+), (\S+)\)/.exec(
    (await (await settled(widget)).locator(".working").innerText()).replaceAll("−", "-"),
  );
  await press(widget, "One step");
  assertClose((await resultOf(widget)).solution[0], [Number(x), Number(y)], 0.006);
});

test("it rests out of view, and goes on when it is back", async (t) => {
  const { page, widget } = await browser.embed(
    t,
    '<opt-sampler preset="crowd"></opt-sampler><div style="height: 5000px"></div>',
  );
  await press(widget, "Play");
  await waitForSteps(page, 3);
  await page.evaluate(() => scrollTo(0, 4000));
  await page.waitForFunction(() => !document.querySelector("opt-sampler").inView);
  const steps = () => widget.evaluate(({ result }) => result.steps);
  const away = await steps();
  await page.waitForTimeout(700);
  assert.ok((await steps()) <= away + 4, "only the frames already under way arrive");
  await page.evaluate(() => scrollTo(0, 0));
  await waitForSteps(page, away + 10);
});
