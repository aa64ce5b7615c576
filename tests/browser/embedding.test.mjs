import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { experiments } from "../../build/site/generate.mjs";
import { assertClose } from "../node/close.mjs";
import { control, press, resultOf, settled, startBrowser, stateOf, type } from "./harness.mjs";

const browser = await startBrowser();
after(() => browser.stop());

const END = [-4.725012, 3.110556];
const ALL = "<opt-descent></opt-descent><opt-least-squares></opt-least-squares><opt-sampler></opt-sampler>";

async function assertAllWork(page) {
  assertClose((await resultOf(page.locator("opt-descent"))).solution, END, 5e-7);
  assertClose((await resultOf(page.locator("opt-least-squares"))).solution[1], 0.852214, 5e-7);
  assert.equal((await resultOf(page.locator("opt-sampler"))).solution.length, 250);
  assert.match(await page.locator("opt-descent .working").innerText(), /η ∇f/);
}

const SCRIPTS = {
  "dist/optlab.js": `<script src="${pathToFileURL(resolve("dist/optlab.js"))}"></script>`,
  "dist/optlab.js, inlined": `<script>${readFileSync("dist/optlab.js", "utf8")}</script>`,
  "the loader": `<script src="${pathToFileURL(resolve("dist/site/optlab.js"))}"></script>`,
};

for (const [name, script] of Object.entries(SCRIPTS)) {
  test(`${name} works from file://, offline, in a page that is not UTF-8`, async (t) => {
    const file = join(mkdtempSync(join(tmpdir(), "optlab-")), "page.html");
    writeFileSync(file, `<!doctype html><meta charset="windows-1252">${script}${ALL}`);
    await assertAllWork(await browser.visit(t, pathToFileURL(file).href, { offline: true }));
  });
}

test("the loader works under a strict policy, from another origin, and twice", async (t) => {
  const other = browser.site.replace("127.0.0.1", "localhost");
  const policy = `default-src 'none'; img-src 'self'; script-src ${other}/ 'wasm-unsafe-eval'; worker-src blob:`;
  const script = `<script src="${other}/optlab.js"></script>`;
  await assertAllWork(
    await browser.visit(t, browser.host(script + ALL + script, { "content-security-policy": policy })),
  );
});

test("a page loads only what it uses, and one worker serves a module's widgets", async (t) => {
  const { page } = await browser.embed(
    t,
    '<opt-descent></opt-descent><opt-descent></opt-descent><div style="height: 4000px"></div><opt-sampler></opt-sampler>',
  );
  await settled(page.locator("opt-descent").nth(1));
  const loaded = await page.evaluate(() =>
    performance
      .getEntriesByType("resource")
      .map(({ name }) => name)
      .join(),
  );
  assert.doesNotMatch(loaded, /least-squares|inference/);
  assert.equal(await page.locator("opt-sampler").getAttribute("state"), "loading");
  assert.equal(page.workers().length, 1);
});

test("the iframe page takes its settings from the address, in a bare sandbox too", async (t) => {
  for (const formula of ["x^2+y^2", "%28x%29^2+y^2", "x%5E2+%2B+y%5E2", encodeURIComponent("x^2 + y^2")]) {
    const source = `/course/embed/?widget=descent&formula=${formula}&start=4,-8&rate=0.25&steps=1`;
    const listener = "<script>addEventListener('message', ({ data }) => (window.reported = data))</script>";
    const page = await browser.visit(
      t,
      browser.host(
        `${listener}<iframe sandbox="allow-scripts" width="800" height="900" src="${source}"></iframe>`,
      ),
    );
    const widget = page.frameLocator("iframe").locator('opt-descent[state="ready"]');
    assert.deepEqual(await widget.evaluate(({ result }) => result.solution), [2, -4]);
    await page.waitForFunction(
      (height) => Math.abs(window.reported?.height - height) < 2,
      await widget.evaluate((element) => element.offsetHeight),
    );
  }
});

test("the iframe page reads what a form encoder wrote", async (t) => {
  const address = (fields) => `${browser.site}/embed/?${new URLSearchParams(fields)}`;
  const page = await browser.visit(
    t,
    address({ widget: "descent", formula: "sin(x) cos(y)", start: "1,2", steps: 0 }),
  );
  assertClose((await resultOf(page.locator("opt-descent"))).objective, Math.sin(1) * Math.cos(2), 1e-12);
  await page.goto(address({ widget: "least-squares", table: "my y,x\n1,0\n3,1\n5,2", target: "my y" }));
  assertClose((await resultOf(page.locator("opt-least-squares"))).solution, [1, 2], 1e-9);
});

test("every parameter is heard as an attribute", async (t) => {
  const markup = experiments.map(
    ({ name, parameters }) =>
      `<opt-${name} hidden ${Object.keys(parameters)
        .map((key) => `${key}="mine"`)
        .join(" ")}></opt-${name}>`,
  );
  const page = await browser.visit(
    t,
    browser.host(`<script src="/course/optlab.js"></script>${markup.join("")}`),
  );
  for (const { name, parameters } of experiments) {
    const heard = await page.waitForFunction((tag) => {
      const names = Object.keys(document.querySelector(tag).settings);
      return names.length > 0 && names;
    }, `opt-${name}`);
    assert.deepEqual((await heard.jsonValue()).sort(), Object.keys(parameters).sort());
  }
});

test("a page can set an attribute back, over the student's change", async (t) => {
  const { widget } = await browser.embed(t, '<opt-descent steps="20"></opt-descent>');
  assert.equal((await type(widget, "steps", "3")).steps, 3);
  await widget.evaluate((element) => element.setAttribute("steps", "20"));
  assert.equal((await resultOf(widget)).steps, 20);
});

test("a link leaves out the page's own long model, and still opens", async (t) => {
  const { page, widget } = await browser.embed(
    t,
    `<opt-linear-program model="max 3x # ${"-".repeat(21_000)}\nx <= 2"></opt-linear-program>`,
  );
  await press(widget, "Copy link");
  const link = await widget.locator(".offered textarea").inputValue();
  assert.ok(link.length < 1000);
  await page.goto("about:blank");
  await page.goto(link);
  assert.equal((await resultOf(widget)).objective, 6);
});

test("a fault while drawing is an error that the next change clears", async (t) => {
  const { page, widget } = await browser.embed(t, "<opt-descent></opt-descent>");
  await page.evaluate(() => {
    window.fillText = CanvasRenderingContext2D.prototype.fillText;
    CanvasRenderingContext2D.prototype.fillText = undefined;
  });
  await type(widget, "steps", "2");
  assert.equal(await stateOf(widget), "error");
  await page.evaluate(() => (CanvasRenderingContext2D.prototype.fillText = window.fillText));
  assert.equal((await type(widget, "steps", "3")).steps, 3);
});

test("long work that was asked for, or paused, stays so when the page changes size", async (t) => {
  const { page, widget } = await browser.embed(
    t,
    '<opt-sampler particles="200000" steps="100000"></opt-sampler>',
  );
  const resize = async (width) => {
    const drawn = await widget.evaluateHandle((element) => ({
      done: new Promise((resolve) => element.addEventListener("opt-result", resolve, { once: true })),
    }));
    await page.setViewportSize({ width, height: 1000 });
    await drawn.evaluate(({ done }) => done.then(() => undefined));
  };
  await press(widget, "Go to the end");
  await press(widget, "Pause work");
  await resize(800);
  await press(widget, "Continue");
  await resize(900);
  await page.waitForTimeout(2500); // work that nobody asked for pauses itself sooner
  await press(widget, "Pause work");
});

test("a plot that a new neighbour squeezes is drawn again at its new size", async (t) => {
  const { widget } = await browser.embed(t, '<opt-sampler method="langevin,mala"></opt-sampler>');
  const sizes = await widget.evaluate(async (element) => {
    const widths = () =>
      [...element.shadowRoot.querySelectorAll(".multiples canvas")].map((each) => [
        each.width,
        each.clientWidth,
      ]);
    const before = widths();
    element.setAttribute("method", "langevin,mala,svgd");
    await new Promise((resolve) => element.addEventListener("opt-result", resolve, { once: true }));
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return { before, after: widths() };
  });
  assert.equal(sizes.after.length, 3);
  assert.ok(sizes.after[0][1] < sizes.before[0][1]);
  for (const [drawn, shown] of sizes.after) assert.equal(drawn, shown);
});

test("the iframe page refuses what is not a parameter", async (t) => {
  for (const [query, message] of [
    ["widget=descent&onclick=alert(1)", /no parameter “onclick”/],
    ["widget=<b>", /no widget “<b>”/],
  ]) {
    const page = await browser.visit(t, `${browser.site}/embed/?${query}`);
    assert.match(await page.getByRole("alert").innerText(), message);
    assert.equal(await page.locator("opt-descent").count(), 0);
  }
});

test("a bad attribute is an error on show, and the last good figure stays", async (t) => {
  const { widget } = await browser.embed(
    t,
    '<opt-descent class="a" data-b="c" controls="rate"></opt-descent>',
  );
  const cases = [
    ["rat", "1", /no parameter “rat”/],
    ["rate", "fast", /not a number/],
    ["steps", "-1", /steps.*out of range/],
    ["start", "1,2,3", /two numbers/],
    ["formula", "z", /formula.*Column 1/],
    ["theme", "pink", /theme/],
    ["controls", "speed", /no control “speed”/],
  ];
  for (const [name, value, message] of cases) {
    await widget.evaluate((element, [name, value]) => element.setAttribute(name, value), [name, value]);
    assert.equal(await stateOf(widget), "error");
    assert.match((await widget.locator(".error").allInnerTexts()).join(), message);
    assertClose((await resultOf(widget)).solution, END, 5e-7);
    await widget.evaluate((element, name) => element.removeAttribute(name), name);
    assert.equal(await stateOf(widget), "ready");
  }
});

test("a widget that starts with a bad attribute can be put right", async (t) => {
  const { widget } = await browser.embed(t, '<opt-descent formula="sin(x"></opt-descent>');
  assert.deepEqual([await stateOf(widget), await resultOf(widget)], ["error", undefined]);
  assertClose((await type(widget, "formula", "x")).solution, [-9.5, 2], 1e-12);
});

test("it starts when its tab is shown, survives a move, and frees its worker when removed", async (t) => {
  const page = await browser.visit(
    t,
    browser.host('<script src="/course/optlab.js"></script><div hidden><opt-descent></opt-descent></div>'),
  );
  const widget = page.locator("opt-descent");
  await control(widget, "rate").waitFor({ state: "attached" });
  assert.equal(page.workers().length, 0);
  await page.evaluate(() => (document.querySelector("div").hidden = false));
  await settled(widget);
  await type(widget, "steps", "7");
  await widget.evaluate((element) => document.body.append(element));
  assert.equal((await resultOf(widget)).steps, 7);
  await Promise.all([
    page.workers()[0].waitForEvent("close"),
    widget.evaluate((element) => element.remove()),
  ]);
});

test("a worker that dies is replaced, with the student's input intact", async (t) => {
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto(browser.host('<script src="/course/optlab.js"></script><opt-descent></opt-descent>'));
  const widget = await settled(page.locator("opt-descent"));
  await type(widget, "steps", "7");
  const [worker] = page.workers();
  await Promise.all([
    worker.waitForEvent("close"),
    worker.evaluate(() => void setTimeout(() => reportError(new Error("boom")))),
  ]);
  await press(widget, "One step back");
  assert.deepEqual([await stateOf(widget), (await resultOf(widget)).steps], ["ready", 7]);
});

test("it follows the host's theme, and no style passes either way", async (t) => {
  const hostile =
    "<style>main { font-size: 40px; letter-spacing: 9px; text-transform: uppercase } button, div { display: none }</style>";
  const { page, widget } = await browser.embed(t, `${hostile}<opt-descent></opt-descent><input>`);
  assert.equal(await widget.locator("label").first().innerText(), "Function f(x, y)");
  assert.equal(
    await page.locator("main > input").evaluate((input) => getComputedStyle(input).borderRadius),
    "0px",
  );
  await widget.locator(".widget.light").waitFor();
  await page.evaluate(() => (document.body.style.color = "oklch(0.95 0.01 80)"));
  await widget.locator(".widget.dark").waitFor();
});
