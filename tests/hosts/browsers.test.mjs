// Every widget in Firefox and WebKit, against the same experiment in Node.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { open } from "optlab";
import { experiments } from "../../build/site/generate.mjs";
import { startServer } from "../browser/harness.mjs";
import { compare } from "../conformance/compare.mjs";
import { drive } from "./webdriver.mjs";

const server = await startServer();
after(() => server.stop());

/** Runs in the page. `inked` counts the canvases that have more than two colours. */
async function tryWidget(name, attributes) {
  const faults = [];
  window.onerror = window.onunhandledrejection = (event) => faults.push(String(event.reason ?? event));
  const element = document.createElement(`opt-${name}`);
  for (const pair of Object.entries(attributes)) element.setAttribute(...pair);
  document.body.replaceChildren(element);
  while (!["ready", "error"].includes(element.state)) await new Promise((done) => setTimeout(done, 20));
  const canvases = [...element.shadowRoot.querySelectorAll("canvas")];
  const inked = canvases.filter(
    (canvas) =>
      new Set(
        new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer),
      ).size > 2,
  );
  const errors = [...element.shadowRoot.querySelectorAll(".error")]
    .map(({ textContent }) => textContent.trim())
    .filter(Boolean);
  const { status, steps, objective, solution } = element.result ?? {};
  return JSON.stringify({
    faults: [...faults, ...errors],
    inked: inked.length,
    status,
    steps,
    objective,
    solution: solution?.flat().slice(0, 50),
  });
}

const CASES = [
  ...experiments.map(({ name }) => [name, {}]),
  ["workbench", { preset: "curve" }],
  ["cnn", { weights: "trained" }],
];

for (const browser of ["Firefox", "WebKit"]) {
  test(browser, async (t) => {
    const page = await drive(browser);
    t.after(() => page.close());
    await page.visit(server.host('<script src="/course/optlab.js"></script><body>'));
    for (const [name, attributes] of CASES) {
      await t.test(name, async () => {
        const { faults, inked, steps, ...got } = JSON.parse(await page.evaluate(tryWidget, name, attributes));
        assert.deepEqual(faults, []);
        assert.ok(inked > 0 || name === "chooser");
        const run = await open(name, attributes);
        const { status, objective, solution } = await (got.status === "running"
          ? run.step(steps)
          : run.finish());
        run.close();
        compare(
          got,
          JSON.parse(JSON.stringify({ status, objective, solution: solution?.flat().slice(0, 50) })),
          1e-9,
        );
      });
    }
  });
}
