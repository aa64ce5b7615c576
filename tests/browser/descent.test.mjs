import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertClose } from "../node/close.mjs";
import {
  centreOf,
  control,
  drag,
  finalPictureOf,
  pictureOf,
  press,
  resultOf,
  settled,
  startBrowser,
  stateOf,
  type,
} from "./harness.mjs";

const browser = await startBrowser();
after(() => browser.stop());

const BOWL =
  '<opt-descent formula="x^2+y^2" start="2,2" rate="0.25" steps="2" view="-4,4,-4,4"></opt-descent>';
const numbersIn = async (widget, name) => (await control(widget, name).inputValue()).split(",").map(Number);

test("it opens on the lesson's run, and typing solves again", async (t) => {
  const { widget } = await browser.embed(t, "<opt-descent></opt-descent>");
  assertClose((await resultOf(widget)).solution, [-4.725012, 3.110556], 5e-7);
  await type(widget, "formula", "(x-1)² + y²");
  assertClose((await type(widget, "rate", "1/2")).solution, [1, 0], 1e-15);
  assert.match(await widget.locator(".verdict").innerText(), /Converged after 1 step.*local minimum/);
  await control(widget, "ascend").check();
  assertClose((await type(widget, "steps", "1")).solution, [-12, 4], 1e-15);
});

for (const scale of [1, 0.6]) {
  test(`the start lands under the pointer, on a page at scale ${scale}`, async (t) => {
    const { widget } = await browser.embed(t, `<div style="transform: scale(${scale})">${BOWL}</div>`);
    const pad = await widget.locator(".pad").boundingBox();
    await drag(widget.locator(".handle"), [-pad.width / 2, pad.height / 8]);
    assertClose((await resultOf(widget)).solution, [-2 / 4, 1 / 4], 0.02);
    assertClose(
      await centreOf(widget.locator(".handle")),
      [pad.x + pad.width / 4, pad.y + (3 * pad.height) / 8],
      2,
    );
  });
}

test("the start moves by arrow keys, which the page never sees, and by touch", async (t) => {
  const { page, widget } = await browser.embed(t, BOWL, {
    hasTouch: true,
    viewport: { width: 360, height: 900 },
  });
  await page.evaluate(() =>
    addEventListener("keydown", ({ key }) => key.startsWith("Arrow") && console.error(key)),
  );
  await widget.locator(".handle").press("Shift+ArrowLeft");
  await settled(widget);
  assert.deepEqual(await numbersIn(widget, "start"), [1.2, 2]);

  const [x, y] = await centreOf(widget.locator(".handle"));
  const { height } = await widget.locator(".pad").boundingBox();
  const input = await page.context().newCDPSession(page);
  await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  await input.send("Input.dispatchTouchEvent", {
    type: "touchMove",
    touchPoints: [{ x, y: y + height / 2 }],
  });
  await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  assertClose((await resultOf(widget)).solution, [0.3, -0.5], 0.02);
});

test("the view pans, zooms and fits, and a click moves the start", async (t) => {
  const { widget } = await browser.embed(t, BOWL);
  const pad = widget.locator(".pad");
  await drag(pad, [(await pad.boundingBox()).width / 4, 0]);
  await settled(widget);
  assertClose(await numbersIn(widget, "view"), [-6, 2, -4, 4], 0.03);
  await press(widget, "Zoom out");
  await settled(widget);
  assertClose(await numbersIn(widget, "view"), [-8, 4, -6, 6], 0.03);
  await pad.click();
  assertClose((await resultOf(widget)).solution, [-0.5, 0], 0.02);
  await press(widget, "Fit the view");
  await settled(widget);
  assertClose((await numbersIn(widget, "view")).slice(0, 2), [-2.18, -0.32], 0.08);
});

test("scrubbing, stepping and playing show each step's numbers", async (t) => {
  const { widget } = await browser.embed(t, BOWL);
  const working = async () =>
    (await (await settled(widget)).locator(".working").innerText()).replace(/\s+/g, " ");
  await control(widget, "scrub").fill("1");
  assert.match(await working(), /Step 1 .* = \(2, 2\) − 0\.25 × \(4, 4\) = \(1, 1\)/);
  await press(widget, "One step");
  assert.match(await working(), /Step 2 .* = \(0\.5, 0\.5\)/);
  await press(widget, "Reset to the start");
  assert.match(await working(), /^Start/);
  await press(widget, "Play");
  assert.match(await working(), /^Step 2/);
});

test("a bad formula is marked at its spot, and the last good figure stays", async (t) => {
  const { widget } = await browser.embed(t, BOWL);
  const [picture, result] = [await finalPictureOf(widget), await resultOf(widget)];
  const cases = [
    ["sin(x", "(", /Column 4/],
    ["z+1", "z", /variables are x and y/],
    ["(".repeat(10000), "(", /Column 201/],
    ["<img src=x>", "<", /no meaning/],
    ["", undefined, /Type a formula/],
  ];
  for (const [formula, marked, message] of cases) {
    assert.deepEqual(await type(widget, "formula", formula), result);
    assert.equal(await stateOf(widget), "error");
    assert.match(await widget.locator("#formula-error").innerText(), message);
    assert.equal((await widget.locator("mark").allInnerTexts())[0], marked);
    assert.equal(await finalPictureOf(widget), picture);
  }
  await type(widget, "formula", "x+y");
  assert.equal(await stateOf(widget), "ready");
});

/** The share of opaque pixels in the left and right quarters of the drawing area. */
function coverage(widget) {
  return widget.locator(".pad").evaluate((pad) => {
    const context = pad.parentElement.querySelector("canvas").getContext("2d");
    return [0, 0.75].map((from) => {
      const { data } = context.getImageData(
        pad.offsetLeft + from * pad.offsetWidth,
        pad.offsetTop,
        pad.offsetWidth / 4,
        pad.offsetHeight,
      );
      return data.filter((alpha, i) => i % 4 === 3 && alpha === 255).length / (data.length / 4);
    });
  });
}

test("a formula that is undefined on half the plane draws the other half", async (t) => {
  const { widget } = await browser.embed(t, '<opt-descent formula="log(x)"></opt-descent>');
  assert.equal(await stateOf(widget), "ready");
  assert.match((await resultOf(widget)).message, /Cannot start from \(−5\.5, 2\)/);
  const [left, right] = await coverage(widget);
  assert.ok(left < 0.05 && right > 0.95, `${left} ${right}`);
});

test("basins are coloured, and cleared again", async (t) => {
  const { widget } = await browser.embed(t, "<opt-descent></opt-descent>");
  const plain = await finalPictureOf(widget);
  await control(widget, "basins").check();
  assert.notEqual(await pictureOf(await settled(widget)), plain);
  await control(widget, "basins").uncheck();
  assert.equal(await finalPictureOf(widget), plain);
});

test("long work that nobody pressed for pauses, and a newer request replaces it", async (t) => {
  const formula = Array.from({ length: 300 }, (_, i) => `sin(${i + 1}x+y)`).join("+");
  const page = await browser.visit(
    t,
    browser.host(
      `<script src="/course/optlab.js"></script><opt-descent formula="${formula}" steps="1e7"></opt-descent>`,
    ),
  );
  const widget = page.locator("opt-descent");
  await widget.getByRole("button", { name: "Continue" }).waitFor();
  assert.match(await widget.locator(".busy").innerText(), /left/);
  await press(widget, "Continue");
  assert.equal((await type(widget, "steps", "3")).steps, 3);
});
