// Optlab beside its peers, on the workloads of page/peers/.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { root } from "../../tools/shell.mjs";
import { round } from "./page/timing.mjs";
import { GPU_TARGETS } from "./targets.mjs";

const ARRAYS = [
  "js",
  "tfjs:wasm",
  "jaxjs:wasm",
  "optlab:wasm",
  "tfjs:webgpu",
  "jaxjs:webgpu",
  "optlab:webgpu",
];
const SOLVERS = ["highs", "glpk", "optlab:wasm"];

/** The target is a ratio to the best peer on the CPU. */
const RACES = {
  mlp: { peers: ARRAYS, timesFaster: 6 },
  score: { peers: ARRAYS, timesFaster: 2 },
  cnn: { peers: ARRAYS, timesFaster: 4 },
  mf: { peers: ["js", "optlab:wasm"], timesFaster: 3 },
  "lmc-ring": { peers: ARRAYS, timesFaster: 4 },
  "lmc-million": { peers: ARRAYS },
  "lmc-logistic": { peers: ARRAYS, timesFaster: 2 },
  "svgd-250": { peers: ARRAYS, timesFaster: 3 },
  "svgd-2000": { peers: ARRAYS, timesFaster: 3 },
  "svgd-5000": { peers: ARRAYS },
  "sinkhorn-kernel": { peers: ARRAYS, timesFaster: 2 },
  "sinkhorn-log": { peers: ARRAYS, timesFaster: 3 },
  "lp-tiny": { peers: SOLVERS, timesFaster: 2 },
  "lp-median": { peers: SOLVERS, timesFaster: 3 },
};

/** A fresh page is not cross-origin isolated, so each contestant has one thread. */
async function freshPage(browser) {
  const options = {
    bundle: true,
    format: "esm",
    alias: { optlab: "/module/index.js" },
    external: ["/module/*"],
    absWorkingDir: root,
  };
  buildSync({ ...options, entryPoints: ["tests/bench/page/entry.mjs"], outfile: "build/bench/entry.js" });
  const page = await browser.newPage();
  await page.goto(browser.host(""));
  return page;
}

const call = (page, name, ...args) =>
  page.evaluate(async ([name, args]) => (await import("/bench/entry.js"))[name](...args), [name, args]);

/** The contestants take their samples in turn, so that a busy spell on the machine slows them all alike. */
async function timeInTurn(browser, workload, peers) {
  const timings = new Map();
  const pages = new Map();
  const retire = async (peer, timing) => {
    timings.set(peer, timing);
    await pages.get(peer).close();
    pages.delete(peer);
  };
  const trying = (peer, work) =>
    work().catch((error) => retire(peer, { error: error.message.split("\n")[0] }));
  for (const peer of peers) {
    pages.set(peer, await freshPage(browser));
    await trying(peer, () => call(pages.get(peer), "enter", workload, ...peer.split(":")));
  }
  while (pages.size > 0) {
    for (const [peer, page] of pages)
      await trying(
        peer,
        async () => (await call(page, "sample")) && retire(peer, await call(page, "report")),
      );
  }
  return timings;
}

async function* race({ browser, hasGpu }, workload, { peers, timesFaster }) {
  const present = peers.filter((peer) => hasGpu || !peer.endsWith(":webgpu"));
  const timings = await timeInTurn(browser, workload, present);
  let bestPeer = Infinity;
  for (const peer of peers) {
    const onGpu = peer.endsWith(":webgpu");
    const timing = timings.get(peer);
    if (!timing) {
      if (peer === "optlab:webgpu") yield { peer, skipped: "no hardware WebGPU adapter" };
      continue;
    }
    const median = timing.ms_per_step_median;
    if (peer === "optlab:wasm") {
      const ratio = round(bestPeer / median, 3);
      yield {
        peer,
        ...timing,
        times_faster: ratio,
        ...(timesFaster && { target: timesFaster, met: ratio >= timesFaster }),
      };
    } else if (peer === "optlab:webgpu" && GPU_TARGETS[workload]) {
      yield { peer, ...timing, target_ms_on_h100: GPU_TARGETS[workload] };
    } else {
      if (!onGpu) bestPeer = Math.min(bestPeer, median ?? Infinity);
      yield { peer, ...timing };
    }
  }
}

async function* netlib({ browser }) {
  if (!process.env.OPTLAB_TESTSETS) return yield { skipped: "OPTLAB_TESTSETS is not set" };
  const models = JSON.parse(readFileSync(join(process.env.OPTLAB_TESTSETS, "netlib/expected.json"), "utf8"));
  const page = await freshPage(browser);
  const timings = [];
  for (const { name, file } of models)
    timings.push({ name, ...(await call(page, "timeNetlibModel", `/testsets/netlib/${file}`)) });
  await page.close();
  const meanOf = (peer) =>
    round(Math.exp(timings.reduce((sum, each) => sum + Math.log(each[peer].ms), 0) / timings.length));
  const [worst] = timings
    .map(({ name, optlab, highs }) => [name, round(optlab.ms / highs.ms, 3)])
    .sort((a, b) => b[1] - a[1]);
  const agree = timings.every(({ optlab, highs }) => Math.abs(optlab.objective / highs.objective - 1) < 1e-6);
  const ratio = round(meanOf("optlab") / meanOf("highs"), 3);
  yield { peer: "highs", ms_geometric_mean: meanOf("highs"), models: timings.length };
  yield {
    peer: "optlab:wasm",
    ms_geometric_mean: meanOf("optlab"),
    times_as_long: ratio,
    worst,
    agree,
    target: 3,
    met: agree && ratio <= 3,
  };
}

export const workloads = {
  ...Object.fromEntries(
    Object.entries(RACES).map(([name, terms]) => [name, (context) => race(context, name, terms)]),
  ),
  netlib,
};
