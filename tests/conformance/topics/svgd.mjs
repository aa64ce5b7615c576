import { wasm } from "../shipped.mjs";
import { iteratesOf } from "../targets.mjs";

export default async (input) => iteratesOf(await wasm("inference"), "svgd", input);
