import { quantile, round } from "./page/timing.mjs";
import { TASK, traced } from "./trace.mjs";

/** Plays the widget for three seconds: the time between drawn frames, and the main thread's longest task. */
async function* play({ browser, hasGpu }, name, variants) {
  for (const settings of variants)
    for (const backend of name !== "recommender" && hasGpu ? ["wasm", "webgpu"] : ["wasm"]) {
      const page = await browser.newPage();
      const markup = `<opt-${name} ${settings} ${name === "recommender" ? "" : `backend=${backend}`}></opt-${name}>`;
      await page.goto(browser.host(`<script src="/course/optlab.js"></script>${markup}`));
      await page.locator('[state="ready"]').waitFor();
      const playing = () =>
        page.evaluate(async () => {
          const widget = document.querySelector("[state]");
          const times = [];
          widget.addEventListener("opt-result", () => times.push(performance.now()));
          widget.shadowRoot.querySelector('[aria-label="Play"]').click();
          await new Promise((resolve) => setTimeout(resolve, 3000));
          return times.slice(1).map((time, i) => time - times[i]);
        });
      // A page is told only of tasks over 50 ms, so they are read from a trace.
      const { value: gaps, find } = await traced(page, ["toplevel"], playing);
      const longest = find(/RendererMain/, TASK).reduce((most, { dur = 0 }) => Math.max(most, dur / 1000), 0);
      await page.close();
      const frames = {
        frames_per_second: round(gaps.length / 3, 3),
        frame_ms_p95: round(quantile(gaps, 0.95), 3),
      };
      yield {
        peer: `optlab:${backend}`,
        settings,
        ...frames,
        longest_task_ms: round(longest, 3),
        target: 50,
        met: longest <= 50,
      };
    }
}

const PLAYED = {
  sampler: ["preset=crowd particles=100000", "preset=crowd particles=1000000", "method=svgd particles=16000"],
  posterior: ["preset=race"],
  mlp: [""],
  cnn: [""],
  "score-field": [""],
  "digit-generator": ["", "preset=trained"],
  recommender: ["preset=movielens", "preset=adam"],
};

export const workloads = Object.fromEntries(
  Object.entries(PLAYED).map(([name, variants]) => [
    `play-${name}`,
    (context) => play(context, name, variants),
  ]),
);
