import { solveFixedBatch } from "../fixed-batch.mjs";
import { wasm } from "../shipped.mjs";

export default async function networks(input, _expected, kind = "PreciseDevice") {
  const learning = await wasm("learning");
  const device = new learning[kind]();
  try {
    return await solveFixedBatch(learning, { device, whenDone: (read) => read() }, input);
  } finally {
    device.delete();
  }
}
