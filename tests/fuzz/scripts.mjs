// libFuzzer's entry, through Jazzer.js, to the readers that are written in TypeScript.
import { readColumns } from "../../web/experiments/table/columns.ts";
import { select } from "../../web/experiments/table/select.ts";
import { readWeights, writeWeights } from "../../web/experiments/learning/safetensors.ts";

const TENSORS = [
  { name: "0.weight", shape: [2, 1], values: [1, -2] },
  { name: "0.bias", shape: [2], values: [0.5, 0] },
];

export const savedWeights = [false, true].map((isHalf) => writeWeights("mlp", TENSORS, isHalf));

function numbersIn(bytes) {
  if (process.env.OPTLAB_PARSER === "weights") return readWeights(bytes, "mlp", TENSORS).flat();
  const { columns } = readColumns(new TextDecoder().decode(bytes), "auto");
  return new Float64Array(
    select(columns, { target: "number", features: [1, 5] }, { target: "", columns: [] }, []).numbers,
  );
}

export function fuzz(bytes) {
  try {
    if (!numbersIn(bytes).every(Number.isFinite)) throw new Error("A number is not finite.");
  } catch (error) {
    if (error.name !== "InputError") throw error;
  }
}
