import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { root } from "../../tools/shell.mjs";
import { scriptBytesOf } from "../browser/weight.mjs";
import { round, summarize } from "./page/timing.mjs";
import { quietPage } from "./quiet-page.mjs";

const PYODIDE = [
  "pyodide.mjs",
  "pyodide.asm.mjs",
  "pyodide.asm.wasm",
  "python_stdlib.zip",
  "pyodide-lock.json",
];

async function* size({ browser }, slug) {
  if (slug === "basics") {
    const files = PYODIDE.map((name) => readFileSync(join(root, "tests/bench/node_modules/pyodide", name)));
    yield {
      peer: "pyodide",
      bytes_gzip: files.reduce((sum, bytes) => sum + gzipSync(bytes, { level: 9 }).length, 0),
    };
  }
  const { bytes, budget } = await scriptBytesOf(browser, slug);
  yield { peer: "optlab:wasm", bytes_gzip: bytes, target: budget, met: bytes <= budget };
}

/** Each sample has a new browser context, and so empty caches. */
async function coldSamples(browser, time) {
  const samples = [];
  while (samples.length < 7) {
    const page = await quietPage(browser);
    samples.push(await time(page));
    await page.close();
  }
  return summarize(samples);
}

async function* firstResult({ browser }) {
  const python = await coldSamples(browser, async (page) => {
    await page.goto(browser.host(""));
    return page.evaluate(async () => {
      const start = performance.now();
      const { loadPyodide } = await import("/peers/pyodide/pyodide.mjs");
      (await loadPyodide()).runPython("1 + 1");
      return performance.now() - start;
    });
  });
  yield { peer: "pyodide", ...python };

  // Timed from the start of navigation.
  const ours = await coldSamples(browser, async (page) => {
    await page.addInitScript(() => {
      window.drawn = new Promise((resolve) =>
        addEventListener("opt-result", () => resolve(performance.now())),
      );
    });
    await page.goto(`${browser.site}/embed/?widget=descent`);
    return page.evaluate(() => window.drawn);
  });
  const ratio = round(python.ms_per_step_median / ours.ms_per_step_median, 3);
  yield { peer: "optlab:wasm", ...ours, times_faster: ratio, target: 10, met: ratio >= 10 };
}

export const workloads = {
  ...Object.fromEntries(
    readdirSync(join(root, "dist/site/lessons")).map((slug) => [
      `size-${slug}`,
      (context) => size(context, slug),
    ]),
  ),
  "first-result": firstResult,
};
