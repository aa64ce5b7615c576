// npm run bench -- [workload…]: one JSON line for each workload and contestant. "redraw" selects every "redraw-*".
import { startBrowser } from "../browser/harness.mjs";
import * as loading from "./loading.mjs";
import * as playing from "./playing.mjs";
import * as races from "./races.mjs";
import * as redraw from "./redraw.mjs";
import * as untuned from "./untuned.mjs";
import * as ways from "./ways-in.mjs";

const workloads = {
  ...loading.workloads,
  ...redraw.workloads,
  ...races.workloads,
  ...playing.workloads,
  ...ways.workloads,
  ...untuned.workloads,
};
const names = process.argv.slice(2);
const matches = (workload, name) => workload === name || workload.startsWith(`${name}-`);
const unknown = names.find((name) => !Object.keys(workloads).some((workload) => matches(workload, name)));
if (unknown) {
  console.error(`There is no workload ${unknown}. There are: ${Object.keys(workloads).join(", ")}.`);
  process.exit(2);
}

/** A software adapter's times would say nothing about a GPU. */
async function hasHardwareGpu() {
  const probe = await startBrowser({ webgpu: true });
  const page = await probe.newPage();
  await page.goto(probe.host(""));
  const found = await page.evaluate(
    async () => (await navigator.gpu?.requestAdapter())?.info.isFallbackAdapter === false,
  );
  await probe.stop();
  return found;
}

const hasGpu = await hasHardwareGpu();
const folders = {
  "/module": "dist/module",
  "/site": "dist/site",
  "/bench": "build/bench",
  "/peers": "tests/bench/node_modules",
};
if (process.env.OPTLAB_TESTSETS) folders["/testsets"] = process.env.OPTLAB_TESTSETS;
const browser = await startBrowser({ webgpu: hasGpu, folders });
try {
  for (const [workload, lines] of Object.entries(workloads)) {
    if (names.length > 0 && !names.some((name) => matches(workload, name))) continue;
    for await (const line of lines({ browser, hasGpu })) console.log(JSON.stringify({ workload, ...line }));
  }
} finally {
  await browser.stop();
}
