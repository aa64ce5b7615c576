import { buildSync } from "esbuild";
import { root } from "../../tools/shell.mjs";
import { quantile, round } from "./page/timing.mjs";

const ON_CPU = ["js", "tfjs:wasm", "jaxjs:wasm", "optlab:wasm"];
const ON_GPU = ["tfjs:webgpu", "jaxjs:webgpu", "optlab:webgpu"];

function bundlePeers() {
  const options = { bundle: true, format: "esm", external: ["/module/*"], absWorkingDir: root };
  buildSync({ ...options, entryPoints: ["tests/bench/page/entry.mjs"], outfile: "build/bench/entry.js" });
}

/** Each contestant runs in a fresh page, which is not cross-origin isolated, so each has one thread. */
async function* race({ browser, hasGpu }, particles, { timesFaster, gpuMs }) {
  bundlePeers();
  let bestPeer = Infinity;
  for (const peer of [...ON_CPU, ...ON_GPU]) {
    const onGpu = ON_GPU.includes(peer);
    if (onGpu && !hasGpu) {
      if (peer === "optlab:webgpu") yield { peer, skipped: "no hardware WebGPU adapter" };
      continue;
    }
    const page = await browser.newPage();
    await page.goto(browser.host(""));
    const timing = await page
      .evaluate(
        async ([library, backend, particles]) => {
          const { langevin, measure } = await import("/bench/entry.js");
          return measure(await langevin[library](particles, backend));
        },
        [peer.split(":")[0], peer.split(":")[1], particles],
      )
      .catch((error) => ({ error: error.message.split("\n")[0] }));
    await page.close();

    const median = timing.ms_per_step_median;
    if (peer === "optlab:wasm") {
      const ratio = round(bestPeer / median, 3);
      yield {
        peer,
        ...timing,
        times_faster: ratio,
        ...(timesFaster && { target: timesFaster, met: ratio >= timesFaster }),
      };
    } else if (peer === "optlab:webgpu" && gpuMs) {
      yield { peer, ...timing, target_ms_on_h100: gpuMs };
    } else {
      if (!onGpu) bestPeer = Math.min(bestPeer, median ?? Infinity);
      yield { peer, ...timing };
    }
  }
}

/** Plays the widget for three seconds: the time between drawn frames, and the main thread's longest task. */
async function* play({ browser, hasGpu }) {
  for (const [backend, particles] of [["wasm", 1e5], ["wasm", 1e6], ...(hasGpu ? [["webgpu", 1e6]] : [])]) {
    const page = await browser.newPage();
    await page.goto(
      browser.host(
        `<script src="/course/optlab.js"></script><opt-sampler preset="crowd" particles="${particles}" backend="${backend}"></opt-sampler>`,
      ),
    );
    await page.locator('[state="ready"]').waitFor();
    const { gaps, longest } = await page.evaluate(async () => {
      const widget = document.querySelector("opt-sampler");
      const times = [];
      let longest = 0;
      // The browser reports only tasks over 50 ms, so a timer's lateness measures the shorter ones.
      let last = performance.now();
      setInterval(
        () => ([longest, last] = [Math.max(longest, performance.now() - last), performance.now()]),
        1,
      );
      widget.addEventListener("opt-result", () => times.push(performance.now()));
      widget.shadowRoot.querySelector('[aria-label="Play"]').click();
      await new Promise((resolve) => setTimeout(resolve, 3000));
      return { gaps: times.slice(1).map((time, i) => time - times[i]), longest };
    });
    await page.close();
    const frames = {
      frames_per_second: round(gaps.length / 3, 3),
      frame_ms_p95: round(quantile(gaps, 0.95), 3),
    };
    yield {
      peer: `optlab:${backend}`,
      particles,
      ...frames,
      longest_task_ms: round(longest, 3),
      target: 50,
      met: longest <= 50,
    };
  }
}

export const workloads = {
  "lmc-ring": (context) => race(context, 100_000, { timesFaster: 4 }),
  "lmc-million": (context) => race(context, 1_000_000, { gpuMs: 0.01 }),
  "play-sampler": play,
};
