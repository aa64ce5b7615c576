import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { assertClose } from "../node/close.mjs";
import {
  control,
  finalPictureOf,
  press,
  resultOf,
  settled,
  startBrowser,
  stateOf,
  type,
} from "./harness.mjs";

const browser = await startBrowser();
after(() => browser.stop());

const lesson = `${browser.site}/lessons/basics/`;

async function copied(widget, button) {
  await press(widget, button);
  return widget.locator("textarea").inputValue();
}

async function saved(widget, button) {
  const [download] = await Promise.all([widget.page().waitForEvent("download"), press(widget, button)]);
  return readFileSync(await download.path());
}

test("a link restores the settings and the step, in that figure alone", async (t) => {
  const page = await browser.visit(t, lesson, { permissions: ["clipboard-read", "clipboard-write"] });
  const widget = await settled(page.locator("#basics-flow"));
  const result = await type(widget, "rate", "5e-5");
  await control(widget, "scrub").fill("7");
  const link = await copied(await settled(widget), "Copy link");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), link);

  const other = await browser.visit(t, link);
  await other.locator('#basics-flow[state="ready"]').waitFor(); // it scrolls into view by itself
  assert.deepEqual(await resultOf(other.locator("#basics-flow")), result);
  assert.equal(await control(other.locator("#basics-flow"), "scrub").inputValue(), "7");
  assert.equal(
    await control(await settled(other.locator("#basics-least-squares")), "rate").inputValue(),
    "1e-5",
  );
});

// Links that people have kept. These must open in every later release: add to them, and never edit them.
const KEPT_LINKS = [
  [
    "lessons/basics/index.html#optlab=1&widget=descent&figure=basics-descent&formula=x%5E2+%2B+y%5E2&start=4,-8&method=gd&rate=0.25&steps=2&tolerance=1e-9&ascend=false&basins=false&view=-9,9,-9,9&at=1",
    "#basics-descent",
    [1, -2],
  ],
  [
    "lessons/basics/index.html#optlab=1&widget=least-squares&figure=basics-flow&formula=3x-1&interval=-pi,2&points=9&degree=1&rate=1e-3&steps=5&scaling=true",
    "#basics-flow",
    [-1, 3],
  ],
  [
    "widgets/sampler/index.html#optlab=1&widget=sampler&figure=widget&formula=x%5E2%2By%5E2&method=langevin&rate=0.1&particles=1&steps=3&start=1,1&spread=2&cloud=normal&seed=5&backend=auto&view=auto",
    "#widget",
    [[0.832045, 2.091035]],
  ],
];

test("version 1 links open", async (t) => {
  for (const [link, selector, solution] of KEPT_LINKS) {
    const page = await browser.visit(t, `${browser.site}/${link}`);
    assertClose((await resultOf(page.locator(selector))).solution, solution, 1e-5);
  }
});

test("a link is followed without a reload, a bad one says so, and none starts heavy work", async (t) => {
  const { page, widget } = await browser.embed(t, "<opt-sampler></opt-sampler>");
  const follow = (hash) =>
    page.evaluate(
      (hash) => new Promise((resolve) => ((location.hash = hash), addEventListener("hashchange", resolve))),
      hash,
    );
  await follow("optlab=1&widget=sampler&particles=100000&steps=1e6&at=900000");
  assert.equal(await (await settled(widget)).evaluate(({ result }) => result.steps), 0);
  for (const [hash, message] of [
    ["optlab=2&widget=sampler", /newer/],
    ["optlab=1&widget=sampler&particles=1e9", /out of range/],
  ]) {
    await follow(hash);
    assert.equal(await stateOf(widget), "error");
    assert.match((await widget.locator(".error").allInnerTexts()).join(), message);
  }
});

test("the embed code makes the same widget, and typed text stays text", async (t) => {
  const { widget } = await browser.embed(
    t,
    '<opt-descent preset="ravine" controls="formula,rate"></opt-descent>',
  );
  const result = await type(widget, "rate", "0.01");
  const page = await browser.visit(t, browser.host(await copied(widget, "Copy embed code")));
  assert.deepEqual(await resultOf(page.locator("opt-descent")), result);
  assert.equal(await control(page, "steps").count(), 0);
  await type(widget, "formula", '"><script>');
  assert.match(await copied(widget, "Copy embed code"), /formula="&#34;&#62;&#60;script&#62;"/);
});

test("the numbers and the figure can be saved", async (t) => {
  const { widget } = await browser.embed(
    t,
    '<opt-descent formula="x^2+y^2" start="4,-8" rate="0.25" steps="1"></opt-descent>',
  );
  assert.equal(
    String(await saved(widget, "Save CSV")),
    "method,rate,step,x,y,f\ngd,0.25,0,4,-8,80\ngd,0.25,1,2,-4,20\n",
  );
  const png = await saved(widget, "Save figure");
  assert.equal(png.toString("latin1", 1, 4), "PNG");
  assert.ok(png.readUInt32BE(16) > 900 && png.length > 20_000);
});

test("a preset sets everything, and Restore goes back to the page's own settings", async (t) => {
  const { widget } = await browser.embed(t, '<opt-descent steps="3"></opt-descent>');
  const picture = await finalPictureOf(widget);
  await control(widget, "preset").selectOption("overshoot");
  const { status, steps } = await resultOf(widget);
  assert.deepEqual([status, steps], ["diverged", 20]);
  await press(widget, "Restore");
  assert.equal(await finalPictureOf(widget), picture);
});
