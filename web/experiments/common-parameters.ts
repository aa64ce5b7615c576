// Parameters that several widgets share, so that each has one name, one range and one meaning.
import { type Slider, choice, integer, interval, point, real, rows } from "./parameters.ts";

export const steps = (fallback: string, slider: Slider = { min: 1, max: 100, step: 1 }) =>
  integer({ label: "Steps", about: "The most steps to take.", default: fallback, min: 0, max: 1e7, slider });

export const rate = (fallback: string, slider: Slider, about = "The learning rate.") =>
  real({ label: "Rate", symbol: "η", about, default: fallback, min: 0, max: 1e15, slider });

export const beta = (fallback: string) =>
  real({
    label: "Momentum",
    symbol: "β",
    about: "The share of the velocity that is kept from step to step.",
    default: fallback,
    min: 0,
    max: 1,
    slider: { min: 0, max: 0.99, step: 0.01 },
  });

export const seed = integer({
  label: "Seed",
  about: "The same seed gives the same random numbers.",
  default: "1",
  min: 0,
  max: 2 ** 32 - 1,
});

export const noise = (fallback: string) =>
  real({
    label: "Noise",
    about: "The standard deviation of the noise in the responses.",
    default: fallback,
    min: 0,
    max: 1e6,
    slider: { min: 0, max: 2, step: 0.05 },
  });

export const place = (label: string, about: string, fallback: string) =>
  point({ label, about, default: fallback, min: -1e9, max: 1e9 });

export const backend = (about: string) =>
  choice({
    label: "Run on",
    about,
    default: "auto",
    choices: { auto: "Automatic", wasm: "CPU (wasm)", webgpu: "GPU (WebGPU)" },
  });

export const labelledPoints = (fallback: string, about: string) =>
  rows({
    label: "Points",
    about,
    default: fallback,
    min: -1e6,
    max: 1e6,
    width: 3,
    count: { min: 1, max: 1000 },
  });

export const stepLimit = (fallback: string, most = 1e7) =>
  integer({ label: "Steps", about: "The most steps to take.", default: fallback, min: 0, max: most });

export const domain = (fallback: string) =>
  interval({ label: "Interval", about: "The values of x on show.", default: fallback, min: -1e6, max: 1e6 });

export const turn = point({
  isFraming: true,
  label: "Viewpoint",
  about: "For the 3-D view: degrees round, and degrees up.",
  default: "30,35",
  min: -360,
  max: 360,
  viewOnly: true,
});
