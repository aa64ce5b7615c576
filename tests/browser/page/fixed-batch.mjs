import factory from "../../../build/wasm/learning.js";
import { chooseBackend } from "../../../web/experiments/backend.ts";
import { Handles } from "../../../web/runtime/wasm.ts";
import { solveFixedBatch } from "../../conformance/fixed-batch.mjs";

const learning = await factory({
  instantiateWasm: (imports, receive) =>
    WebAssembly.instantiateStreaming(fetch("/wasm/learning.wasm"), imports).then(({ instance }) =>
      receive(instance),
    ),
});

export async function solveOn(name, input) {
  const handles = new Handles();
  try {
    return await solveFixedBatch(learning, await chooseBackend(learning, handles, name, true), input);
  } finally {
    handles.free();
  }
}
