import { quantile, round } from "./page/timing.mjs";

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

export const workloads = { "play-sampler": play };
