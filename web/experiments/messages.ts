import { withCommas } from "./parameters.ts";

/** The start of a result that involves no solving. */
export const evaluated = (message: string) => ({ status: "evaluated", message, steps: 0 });

export const short = (value: number, digits = 4) =>
  String(Number(value.toPrecision(digits))).replaceAll("-", "−");
export const counted = (count: number, noun: string) =>
  `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;
