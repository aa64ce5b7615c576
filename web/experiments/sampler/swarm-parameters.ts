// What the widgets that move particles share.
import { InputError } from "../../runtime/input-error.ts";
import type { ValuesOf } from "../experiment.ts";
import { type Parameter, type Slider, choice, orWord, perRun, real } from "../parameters.ts";

export const SAMPLERS = { langevin: "Langevin", mala: "MALA", svgd: "SVGD" };
export type SamplerName = keyof typeof SAMPLERS;

export function swarmParameters(rates: Record<SamplerName, string>, slider: Slider, bandwidth: string) {
  const about = `The default is ${rates.langevin} for langevin, ${rates.mala} for mala and ${rates.svgd} for svgd.`;
  const rate: Parameter<number[]> = {
    ...perRun(
      real({ label: "Step size", symbol: "γ", about, default: rates.langevin, min: 0, max: 1e6, slider }),
    ),
    defaultFor: ({ method = "" }) =>
      method
        .split(",")
        .map((name) => Object.entries(rates).find(([key]) => key === name.trim())?.[1] ?? rates.langevin)
        .join(","),
  };
  return {
    method: perRun(
      choice({
        label: "Method",
        about: "The sampler. Several run side by side, from the same start.",
        default: "langevin",
        choices: SAMPLERS,
      }),
    ),
    rate,
    bandwidth: orWord(
      "median",
      real({
        label: "Bandwidth",
        symbol: "h",
        about:
          "Of SVGD's kernel. With median, h² is the squared median distance between particles, over 2 log(N + 1).",
        default: bandwidth,
        min: 1e-6,
        max: 1e6,
      }),
    ),
  };
}

export type SwarmValues = ValuesOf<ReturnType<typeof swarmParameters>> & {
  particles: number;
  steps: number;
  backend: "auto" | "wasm" | "webgpu";
};

export function runsOf({ method, rate, bandwidth = 0 }: SwarmValues) {
  const count = Math.max(method.length, rate.length);
  if (method.length > 1 && rate.length > 1 && method.length !== rate.length)
    throw new InputError("rate", `Give one value, or one for each of the ${method.length} methods.`);
  return Array.from({ length: count }, (_, k) => ({
    method: method[k] ?? method[0] ?? "langevin",
    rate: rate[k] ?? rate[0] ?? 0,
    bandwidth,
  }));
}

/** Of one step, roughly, where a Langevin step of one particle in the plane is 1. */
export const workOf = (values: SwarmValues, rows = 0) =>
  runsOf(values).reduce(
    (sum, { method }) =>
      sum +
      values.particles *
        ((1 + rows / 8) * (method === "mala" ? 3 : 1) + (method === "svgd" ? values.particles / 8 : 0)),
    0,
  );
