// npm run gpu -- [checks | crossover | workload…]: WebGPU under Node, for a host with a GPU and no browser.
import { readFileSync } from "node:fs";
import { open } from "optlab";
import { create, globals } from "webgpu";
import { optlab } from "../bench/page/optlab.mjs";
import { measure, round } from "../bench/page/timing.mjs";
import { GPU_TARGETS } from "../bench/targets.mjs";
import { GPU_CHECKS } from "./checks.mjs";
import { CROSSOVERS } from "./crossovers.mjs";
import { solverFrom } from "./fixed-batch.mjs";
import { LONG_CHECKS } from "./long-checks.mjs";

Object.assign(globalThis, globals);
Object.defineProperty(globalThis, "navigator", { value: { gpu: create([]) } });
const adapter = await navigator.gpu.requestAdapter({ powerPreference: "high-performance" });
if (!adapter) throw new Error("There is no WebGPU adapter.");
const isHardware = !adapter.info.isFallbackAdapter;

const print = (line) => console.log(JSON.stringify(line));
const names = process.argv.slice(2);
const isWanted = (name) => names.length === 0 || names.includes(name);

async function finish(name, params, steps) {
  const run = await open(name, params);
  const result = await (steps ? run.step(steps) : run.finish());
  run.close();
  return result;
}

async function checkAll() {
  const solve = await solverFrom(readFileSync("build/wasm/learning.wasm"));
  for (const [name, check] of Object.entries({ ...GPU_CHECKS, ...(isHardware && LONG_CHECKS) })) {
    try {
      print({ check: name, passed: true, ...(await check({ finish, solve })) });
    } catch (error) {
      print({ check: name, passed: false, error: error.message });
      process.exitCode = 1;
    }
  }
}

async function timeTargets() {
  for (const [workload, target] of Object.entries(GPU_TARGETS)) {
    if (!isWanted(workload)) continue;
    const timing = await measure(await optlab[workload]("webgpu"));
    print({ workload, peer: "optlab:webgpu", ...timing, target_ms_on_h100: target });
  }
}

/** A whole run, from `open` to its result, once its shaders are compiled. */
async function timeCrossovers() {
  for (const [name, params] of CROSSOVERS) {
    const ms = {};
    for (const backend of ["wasm", "webgpu"]) {
      await finish(name, { ...params, backend }, 3);
      const start = performance.now();
      await finish(name, { ...params, backend });
      ms[backend] = round(performance.now() - start, 3);
    }
    print({ name, ...params, ms, auto: (await finish(name, params, 1)).backend });
  }
}

print({ adapter: adapter.info.device, isHardware });
if (isWanted("checks")) await checkAll();
// A software adapter's times would say nothing about a GPU.
if (isHardware) await timeTargets();
if (isHardware && isWanted("crossover")) await timeCrossovers();
process.exit(); // Dawn keeps Node alive
