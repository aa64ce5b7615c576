import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertClose } from "../node/close.mjs";
import { centreOf, control, drag, resultOf, settled, startBrowser, type } from "./harness.mjs";

const browser = await startBrowser();
after(() => browser.stop());

const ELEMENT = "<opt-least-squares></opt-least-squares>";

test("the table has both fits, at the step on show", async (t) => {
  const { widget } = await browser.embed(t, ELEMENT);
  const slopeRow = async () =>
    (await settled(widget)).locator("tbody tr").nth(1).locator("td").allInnerTexts();
  assert.deepEqual((await slopeRow()).slice(0, 2), ["0.852214", "0.0884933"]);
  await control(widget, "scrub").fill("0");
  assert.deepEqual(await slopeRow(), ["0.852214", "0", "0"]);
});

test("the slider marks the limit, and at its end the widget says why descent diverged", async (t) => {
  const { widget } = await browser.embed(t, ELEMENT);
  assert.equal(await widget.locator(".mark").innerText(), "limit 6.7292e−5");
  await control(widget, "rate-slider").press("End");
  assert.equal((await resultOf(widget)).status, "diverged");
  assert.equal(await control(widget, "rate").inputValue(), "1e-4");
  assert.match(
    await widget.locator(".verdict").innerText(),
    /Diverged.*above the stability limit 6\.7292e-5/,
  );
});

test("function, degree, scaling and interval can change", async (t) => {
  const { widget } = await browser.embed(t, ELEMENT);
  await type(widget, "formula", "1 + 2x - x^2");
  assertClose((await type(widget, "degree", "2")).solution, [1, 2, -1], 1e-12);
  await control(widget, "scaling").check();
  assertClose((await type(widget, "rate", "0.005")).descent.coefficients, [1, 2, -1], 1e-6);

  // The mean of x over [−π, 0].
  await type(widget, "formula", "x");
  await type(widget, "degree", "0");
  const [left, right] = await widget.locator(".handle").all();
  await drag(right, [((await centreOf(left))[0] - (await centreOf(right))[0]) / 2, 0]);
  assertClose((await resultOf(widget)).solution, [-Math.PI / 2], 0.02);
});
