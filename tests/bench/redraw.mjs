import { experiments } from "../../build/site/generate.mjs";
import { quantile, round } from "./page/timing.mjs";
import { quietPage } from "./quiet-page.mjs";
import { TASK, traced } from "./trace.mjs";

const logisticRegression = experiments.find(({ name }) => name === "logistic-regression");

/** For each workload: the element, the control that is swept, and its text at a share t of the sweep. */
const SWEEPS = {
  descent: ["<opt-descent>", "start", (t) => `${-6 + 12 * t},${2 + t}`],
  "descent-pan": ["<opt-descent>", "view", (t) => `${t - 8},${t + 8},-8,8`],
  "descent-5000-steps": ['<opt-descent preset="rosenbrock">', "start", (t) => `${-1.5 + t},1`],
  "least-squares": ["<opt-least-squares>", "rate", (t) => `${1e-6 + 9e-5 * t}`],
  "least-squares-5000-steps": ['<opt-least-squares steps="5000">', "rate", (t) => `${1e-6 + 6e-5 * t}`],
  "descent-race": ['<opt-descent preset="quasi-newton">', "start", (t) => `${-1.5 + t},1`],
  "descent-3d": ["<opt-descent relief>", "start", (t) => `${-6 + 12 * t},2`],
  taylor: ["<opt-taylor>", "point", (t) => `${-1.5 + 4 * t}`],
  surface: ["<opt-surface>", "point", (t) => `${-2 + 4 * t},1`],
  "surface-turn": ["<opt-surface>", "turn", (t) => `${360 * t},35`],
  "quadratic-form": ["<opt-quadratic-form>", "a12", (t) => `${-3 + 6 * t}`],
  likelihood: ["<opt-likelihood>", "heads", (t) => `${Math.round(200 * t)}`],
  "convex-set": [
    "<opt-convex-set>",
    "vertices",
    (t) => `-1.5,-1; 1.4,-1.3; 1.5,1.2; 0.1,${2 * t - 0.5}; -1.2,1.4`,
  ],
  "convex-function": ["<opt-convex-function>", "chord", (t) => `${0.1 + 2 * t},2.5`],
  "logistic-regression": [
    "<opt-logistic-regression>",
    "points",
    (t) => logisticRegression.parameters.points.default.replace("1.2,1.1", `${1 + t},1.1`),
  ],
  "linear-program": [
    "<opt-linear-program>",
    "model",
    (t) => `max 300a + 500b; 3a + 4b <= ${1200 + 2400 * t}; b <= 350; a + b <= 1000`,
  ],
  duality: ["<opt-duality>", "point", (t) => `${5 * t},4`],
  "branch-and-bound": [
    "<opt-branch-and-bound>",
    "model",
    (t) => `max 5x + 8y; x + y <= 6; 5x + 9y <= ${35 + 20 * t}; int x, y`,
  ],
  "quantile-regression": ["<opt-quantile-regression>", "tau", (t) => `${0.02 + 0.96 * t}`],
  "quantile-regression-engel": [
    '<opt-quantile-regression preset="engel">',
    "tau",
    (t) => `${0.02 + 0.96 * t}`,
  ],
  softmax: ["<opt-softmax>", "temperature", (t) => `${0.05 + 3 * t}`],
  lasso: ["<opt-lasso>", "lambda", (t) => `${1900 * 1e-3 ** t}`],
  svm: ['<opt-svm preset="soft">', "cost", (t) => `${0.01 * 1e4 ** t}`],
  kkt: ["<opt-kkt>", "point", (t) => `${2 * t},1`],
  "water-filling": ["<opt-water-filling>", "budget", (t) => `${20 * t}`],
  "best-subset": ["<opt-best-subset>", "correlation", (t) => `${0.9 * t}`],
  mdp: ["<opt-mdp>", "discount", (t) => `${0.5 + 0.49 * t}`],
  "mdp-grid": ['<opt-mdp preset="grid">', "slip", (t) => `${0.6 * t}`],
  variational: ["<opt-variational>", "start", (t) => `${8 * t}`],
  "variational-plane": ['<opt-variational preset="full">', "correlation", (t) => `${0.95 * t}`],
  transport: ["<opt-transport>", "epsilon", (t) => `${0.3 * 100 ** t}`],
  "transport-200": ['<opt-transport preset="clouds" points="200">', "shift", (t) => `${t - 0.5},0.1`],
  "word-mover": ["<opt-word-mover>", "epsilon", (t) => `${0.05 * 100 ** t}`],
  workbench: [
    "<opt-workbench>",
    "model",
    (t) => `min (x - ${1 + 2 * t})^2 + (y - 1)^2; x^2 <= y; x + y <= 2`,
  ],
  "momentum-map": ["<opt-momentum-map>", "beta", (t) => `${0.95 * t}`],
  projection: ["<opt-projection>", "start", (t) => `${-1 + 2 * t},-0.7`],
  "mirror-descent": ["<opt-mirror-descent>", "start", (t) => `${0.1 + t},0.15,0.75`],
  sgd: ["<opt-sgd>", "rate", (t) => `${0.01 + 0.2 * t}`],
  sampler: ["<opt-sampler>", "rate", (t) => `${0.01 + 0.1 * t}`],
};

const INPUTS = 200;

/** From a control's input event to `opt-result`, one input a frame, counting from the very first. */
async function sweep(browser, [element, name, textAt], around = (_, inputs) => inputs()) {
  const page = await quietPage(browser, { viewport: { width: 900, height: 1000 } });
  await page.goto(browser.host(`<script src="/course/optlab.js"></script>${element}`));
  const widget = page.locator('[state="ready"]');
  const texts = Array.from({ length: INPUTS }, (_, i) => textAt(i / INPUTS));
  await widget.waitFor();
  const samples = await around(page, () =>
    widget.evaluate(
      async (widget, [name, texts]) => {
        const input = widget.shadowRoot.querySelector(`[name="${name}"]`);
        const samples = [];
        for (const text of texts) {
          await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
          const drawn = new Promise((resolve) =>
            widget.addEventListener("opt-result", resolve, { once: true }),
          );
          const start = performance.now();
          input.value = text;
          input.dispatchEvent(new Event("input"));
          await drawn;
          samples.push(performance.now() - start);
        }
        return samples;
      },
      [name, texts],
    ),
  );
  await page.close();
  return samples;
}

async function* redraw({ browser }, settings) {
  const samples = await sweep(browser, settings);
  const p95 = round(quantile(samples, 0.95), 3);
  yield {
    peer: "optlab:wasm",
    ms_median: round(quantile(samples, 0.5), 3),
    ms_p95: p95,
    samples: INPUTS,
    target: 16,
    met: p95 <= 16,
  };
}

/** Where the processor's time goes during such a sweep, in ms for each input, from Chromium's trace. */
async function* threads({ browser }, settings) {
  const { find } = await sweep(browser, settings, (page, inputs) =>
    traced(
      page,
      ["toplevel", "v8", "blink", "disabled-by-default-v8.compile", "disabled-by-default-v8.wasm.detailed"],
      inputs,
    ),
  );
  const total = (...patterns) =>
    find(...patterns).reduce((sum, { tdur = 0 }) => sum + tdur / 1000 / INPUTS, 0);
  const canvas = total(/RendererMain/, /2D::FinalizeFrame$/);
  const layout = total(/RendererMain/, /^Blink.ForcedStyleAndLayout/);
  const worker = total(/DedicatedWorker/, TASK);
  const script = total(/RendererMain/, /^v8.callFunction$/) - layout;
  const compiler = total(/ThreadPool/, /^(wasm.TopTierCompilation|V8.MaglevTask|V8.OptimizeBackground)$/);
  const all = total(/./, TASK);
  const times = { worker, script, canvas, compiler, all };
  yield Object.fromEntries(Object.entries(times).map(([name, ms]) => [`ms_${name}`, round(ms, 3)]));
}

export const workloads = Object.fromEntries([
  ...Object.entries(SWEEPS).map(([name, settings]) => [
    `redraw-${name}`,
    (context) => redraw(context, settings),
  ]),
  ...["descent", "least-squares-5000-steps", "sampler", "sgd", "transport-200", "workbench"].map((name) => [
    `threads-${name}`,
    (context) => threads(context, SWEEPS[name]),
  ]),
]);
