import { open } from "optlab";
import { quantile } from "./timing.mjs";

const HIGHS = "/peers/highs/build/highs.mjs";
let highs;

/** The median of five, after one to warm up. Both start from the file's text. */
export async function timeNetlibModel(address) {
  highs ??= await (await import(HIGHS)).default();
  const text = await (await fetch(address)).text();
  const contestants = {
    highs: () =>
      highs.withModel({ format: "mps", data: text }, (model) => {
        model.options.set({ output_flag: false });
        model.run();
        model.getSolution();
        return model.getObjectiveValue();
      }),
    async optlab() {
      const run = await open("linear-program", { model: text });
      const { objective } = await run.finish();
      run.close();
      return objective;
    },
  };
  const timings = {};
  for (const [name, solve] of Object.entries(contestants)) {
    const [objective, samples] = [await solve(), []];
    while (samples.length < 5) {
      const start = performance.now();
      await solve();
      samples.push(performance.now() - start);
    }
    timings[name] = { ms: quantile(samples, 0.5), objective };
  }
  return timings;
}
