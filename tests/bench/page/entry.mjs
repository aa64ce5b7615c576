import { optlab } from "./optlab.mjs";
import cnn from "./peers/cnn.mjs";
import lmc from "./peers/lmc.mjs";
import lp from "./peers/lp.mjs";
import mf from "./peers/mf.mjs";
import mlp from "./peers/mlp.mjs";
import score from "./peers/score.mjs";
import sinkhorn from "./peers/sinkhorn.mjs";
import svgd from "./peers/svgd.mjs";
import { prepare, stepping } from "./timing.mjs";

export { timeNetlibModel } from "./netlib.mjs";

const peers = {
  ...lmc,
  ...lp,
  ...mlp,
  ...score,
  ...mf,
  ...svgd,
  ...sinkhorn,
  cnn: { ...cnn["cnn-im2col"], js: cnn.cnn.js },
};

let contestant;
export const sample = () => contestant.sample();
export const report = () => contestant.report();

export async function enter(workload, library, backend) {
  contestant = await prepare(
    library === "optlab"
      ? await optlab[workload](backend)
      : stepping(await peers[workload][library](backend)),
  );
}
