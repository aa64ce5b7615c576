import { optlab } from "./optlab.mjs";
import lmc from "./peers/lmc.mjs";
import lp from "./peers/lp.mjs";
import { measure, stepping } from "./timing.mjs";

export { timeNetlibModel } from "./netlib.mjs";

const peers = { ...lmc, ...lp };

export async function timeContestant(workload, library, backend) {
  return measure(
    library === "optlab"
      ? await optlab[workload](backend)
      : stepping(await peers[workload][library](backend)),
  );
}
