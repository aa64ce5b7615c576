import factory from "../../build/wasm/learning.js";
import { chooseBackend } from "../../web/experiments/backend.ts";
import { Handles } from "../../web/runtime/wasm.ts";
import { solveFixedBatch } from "../conformance/fixed-batch.mjs";

/** `bytes` are those of learning.wasm. */
export async function solverFrom(bytes) {
  const learning = await factory({
    instantiateWasm: (imports, receive) =>
      WebAssembly.instantiate(bytes, imports).then(({ instance }) => receive(instance)),
  });
  return async (name, input) => {
    const handles = new Handles();
    try {
      return await solveFixedBatch(learning, await chooseBackend(learning, handles, name, true), input);
    } finally {
      handles.free();
    }
  };
}
