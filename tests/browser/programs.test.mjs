// The widgets on constrained and dynamic problems: each test changes something by hand, and checks the numbers.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { assertClose } from "../node/close.mjs";
import {
  control,
  drag,
  handle,
  numbersIn,
  press,
  resultOf,
  settled,
  startBrowser,
  stateOf,
  type,
} from "./harness.mjs";

const browser = await startBrowser();
after(() => browser.stop());

const open = async (t, name, attributes = "") =>
  (await browser.embed(t, `<opt-${name} ${attributes}></opt-${name}>`)).widget;
const textOf = async (widget, selector) =>
  (await (await settled(widget)).locator(selector).first().innerText()).replace(/\s+/g, " ");

test("linear-program: dragging, the tableau, and one's own pivot", async (t) => {
  const widget = await open(t, "linear-program");
  assert.match(await textOf(widget, ".tableau tbody"), /^a 1 0 1\/3 −4\/3 0 400\/3/);
  await press(widget, "Reset to the start");
  await press(await settled(widget), "Let a enter");
  assert.match(await textOf(widget, ".tableau .total"), /0 100 −100 0 0 180000/);

  await drag(handle(widget, "Row assembly"), [25, 0]);
  const hours = Number(
    /3a \+ 4b <= (\d+)/.exec(await control(await settled(widget), "model").inputValue())[1],
  );
  assert.ok(hours > 1800);
  assertClose([(await resultOf(widget)).objective], [215_000 + 100 * (hours - 1800)], 1e-12);
  await drag(handle(widget, "Objective"), [0, 45]);
  assertClose((await resultOf(widget)).solution, [hours / 3, 0], 1e-12);
});

test("linear-program: errors, files, and names that stay text", async (t) => {
  const widget = await open(t, "linear-program");
  await type(widget, "model", "max x + y\nx*y <= 4");
  assert.equal(await stateOf(widget), "error");
  assert.match(await textOf(widget, "#model-error"), /Line 2: “x\*y” is not linear/);

  const mps = "ROWS\n N z\n G =1+1\nCOLUMNS\n <b>x</b> z 2 =1+1 1\nRHS\n =1+1 3\nENDATA\n";
  await widget
    .locator('[type="file"]')
    .setInputFiles({ name: "a.mps", mimeType: "text/plain", buffer: Buffer.from(`\uFEFF${mps}`, "utf16le") });
  await widget.getByText("Read as: <b>x</b> ≥ 0.").waitFor();
  assert.equal((await resultOf(widget)).objective, 6);
  const [download] = await Promise.all([widget.page().waitForEvent("download"), press(widget, "Save CSV")]);
  assert.match(await readFile(await download.path(), "utf8"), /\nrow,'=1\+1,3,2,/);
});

test("duality", async (t) => {
  const widget = await open(t, "duality");
  await drag(handle(widget, "Plan"), [-30, -20]);
  const [tables, chairs] = await numbersIn(widget, "point");
  const { gap, primal, dual } = await resultOf(widget);
  assertClose(
    [gap, [...primal.here.products, ...dual.here.products].reduce((a, b) => a + b)],
    [140 - 15 * tables - 10 * chairs, gap],
    1e-9,
  );
  await press(widget, "Go to the optima");
  assert.match((await resultOf(widget)).message, /Both objectives are 100.*Many sets of prices/);
  await type(widget, "model", "min x + 2y + 3z; x + y + z = 5; free x; x <= 2");
  assert.equal(
    await textOf(widget, "pre"),
    "max 5y1 + 2y2 x: y1 + y2 = 1 y: y1 ≤ 2 z: y1 ≤ 3 free y1; y2 ≤ 0",
  );
});

test("branch-and-bound", async (t) => {
  const widget = await open(t, "branch-and-bound");
  await press(widget, "Reset to the start");
  await press(await settled(widget), "One step");
  assert.match(await textOf(widget, ".working"), /41\.25 at \(2\.25, 3\.75\)/);
  const { objective, solution, relaxation } = await type(
    widget,
    "model",
    "max 5x + 4y; 6x + 4y <= 24; x + 2y <= 6; int x, y",
  );
  assert.deepEqual([objective, solution, relaxation], [20, [4, 0], 21]);
});

test("quantile-regression", async (t) => {
  const widget = await open(t, "quantile-regression");
  const before = await resultOf(widget);
  await drag(handle(widget, "Point 13"), [0, 60]);
  const after = await resultOf(widget);
  assertClose(after.solution, before.solution, 1e-12);
  assert.ok(after.leastSquares[1] < before.leastSquares[1] - 0.05);
  assertClose(
    (await type(widget, "tau", "0.99")).solution.slice(1),
    [((await numbersIn(widget, "points")).at(-1) - 1.6) / 8],
    1e-9,
  );
});

test("softmax", async (t) => {
  const widget = await open(t, "softmax");
  await drag(handle(widget, "Cost 2"), [0, 40]);
  const weights = (await numbersIn(widget, "values")).map((value) => Math.exp(-value / 2));
  assert.ok(weights[1] > Math.exp(-1));
  assertClose(
    (await type(widget, "temperature", "2")).solution,
    weights.map((weight) => weight / weights.reduce((a, b) => a + b)),
    1e-12,
  );
});

test("lasso", async (t) => {
  const widget = await open(t, "lasso");
  await drag(handle(widget, "Penalty"), [30, 0]);
  assert.ok((await resultOf(widget)).lambda > 300);
  // With one feature in, its coefficient is (λmax − λ) / 2.
  const { support, solution, largestLambda } = await type(widget, "lambda", "1800");
  assert.deepEqual(support, [2]);
  assertClose([solution[2]], [(largestLambda - 1800) / 2], 1e-9);
  await press(widget, "Choose λ by cross-validation");
  const { lambda, validation, path } = await resultOf(widget);
  assert.equal(lambda, path.lambdas[validation.errors.indexOf(Math.min(...validation.errors))]);
});

test("svm", async (t) => {
  const widget = await open(t, "svm", 'preset="triangle"');
  await drag(handle(widget, "Point 4"), [20, 20]);
  assertClose((await resultOf(widget)).solution, [-1, 1, 1], 1e-9);
  await drag(handle(widget, "Point 1"), [80, -80]);
  assert.equal((await resultOf(widget)).status, "infeasible");
  await control(widget, "margin").selectOption("soft");
  assert.equal((await resultOf(widget)).alphas[0], 1);
});

test("kkt", async (t) => {
  const widget = await open(t, "kkt");
  assertClose((await type(widget, "constraints", "x + y <= 1")).multipliers, [2], 1e-9);
  await drag(handle(widget, "Point"), [-50, -48]);
  await widget.getByText("✗ fails:").waitFor();
  const [x, y] = await numbersIn(widget, "point");
  assertClose([x + y], [1], 1e-7);
  assert.match(await textOf(widget, ".working"), /Feasibility ✓.*Stationarity ✗/);
});

test("water-filling", async (t) => {
  const widget = await open(t, "water-filling");
  await drag(handle(widget, "Noise 1"), [0, -110]);
  const { level, solution } = await type(widget, "budget", "1");
  assertClose([level, solution], [3, 0, 1, 0, 0], 1e-12);
});

test("best-subset", async (t) => {
  const widget = await open(t, "best-subset");
  const { solution, support } = await type(widget, "noise", "0");
  assert.deepEqual(support, [0, 1, 2, 3, 4]);
  assertClose(solution.slice(0, 5), [5, -4, 3, -2, 1], 1e-9);
});

test("mdp", async (t) => {
  const widget = await open(t, "mdp");
  await control(widget, "once").check();
  assert.deepEqual((await resultOf(widget)).policy.slice(0, 3), [1, 0, 0]);
  await widget.getByLabel("standard, from mild to mild").fill("0.6");
  assert.equal(await stateOf(widget), "error");
  await widget.getByText("“standard” in “mild” (0.91)").waitFor();

  await control(widget, "preset").selectOption("grid");
  await type(widget, "slip", "0");
  await handle(widget, "Cell c1").click();
  assertClose((await resultOf(widget)).exact.slice(-1), [(-0.04 * (1 - 0.95 ** 1e4)) / 0.05], 1e-9);
});

test("20,000 re-solves leave the wasm memory as it was", async (t) => {
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.addInitScript(() => {
    const watch = `const { Instance } = WebAssembly; WebAssembly.Instance = function (...args) {
      const made = new Instance(...args); self.memory = Object.values(made.exports).find((each) => each instanceof WebAssembly.Memory); return made; };`;
    window.Blob = class extends Blob {
      constructor(parts, options) {
        super(options?.type === "text/javascript" ? [`{${watch}}`, ...parts] : parts, options);
      }
    };
  });
  await page.goto(
    browser.host('<script src="/course/optlab.js"></script><opt-linear-program></opt-linear-program>'),
  );
  const widget = await settled(page.locator("[state]"));
  // The highest page that has ever been written to shows a leak long before the memory has to grow.
  const used = () =>
    page.workers()[0].evaluate(() => new Uint32Array(self.memory.buffer).findLastIndex(Boolean) * 4);
  const solve = (count) =>
    widget.evaluate(async (element, count) => {
      const connection = await element.services.connect();
      const values = {
        rule: "auto",
        pivots: [],
        steps: 100,
        ranges: "auto",
        relax: false,
        nodes: 100,
        seconds: 9,
      };
      const once = async (i) => {
        const model = `max 300a + ${i % 700}b; 3a + 4b <= ${i}; b <= 350 ${["", "; int a", "; a >= 1e9", "; a*b"][i % 4]}`;
        const [id, { result }] = await connection
          .ask("open", "linear-program", { ...values, model }, Infinity)
          .catch(() => [0, {}]);
        if (id)
          await Promise.all(
            [["frame"], ["excerpt"], ["picture", undefined, 0], ["response", 0, result?.rhsRanges]].map(
              ([name, ...args]) => connection.ask("call", id, name, args),
            ),
          );
        await connection.ask("close", id);
      };
      for (let i = 0; i < count; i += 20)
        await Promise.all(Array.from({ length: 20 }, (_, k) => once(i + k)));
    }, count);
  await solve(1000);
  const before = await used();
  await solve(20_000);
  assert.ok((await used()) - before < 65_536, `from ${before} to ${await used()} bytes`);
});
