import { ticks } from "d3-array";
import { type Pair, withCommas } from "../experiments/parameters.ts";
import { pretty } from "./format.ts";

export interface Axis {
  label: string;
  domain: Pair;
  log?: boolean;
  /** It counts steps. */
  whole?: boolean;
  /** It has categories, at 1, 2, … */
  names?: string[];
}

export interface Tick {
  value: number;
  text: string;
}

/** Maps an axis to pixels and back. */
export class Scale {
  private readonly low: number;
  private readonly pixelsPerUnit: number;

  constructor(
    readonly axis: Axis,
    private readonly from: number,
    to: number,
  ) {
    this.low = this.straighten(axis.domain[0]);
    this.pixelsPerUnit = (to - from) / (this.straighten(axis.domain[1]) - this.low);
  }

  pixel(value: number): number {
    return this.from + (this.straighten(value) - this.low) * this.pixelsPerUnit;
  }

  value(pixel: number): number {
    const straight = this.low + (pixel - this.from) / this.pixelsPerUnit;
    return this.axis.log ? 10 ** straight : straight;
  }

  private straighten(value: number): number {
    return this.axis.log ? Math.log10(value) : value;
  }
}

/** Labels with just enough digits to differ from one another. */
export function labelsFor(values: number[]): Tick[] {
  for (let digits = 2; ; digits++) {
    const faithful = values.every(
      (value, i) =>
        Math.abs(Number(value.toPrecision(digits)) - value) <=
        1e-3 * Math.abs(value - (values[i - 1] ?? values[i + 1] ?? 0)),
    );
    if (faithful || digits === 15) return values.map((value) => ({ value, text: pretty(value, digits) }));
  }
}

export function ticksOf({ domain: [low, high], log, whole, names }: Axis, about: number): Tick[] {
  if (names) return names.map((name, i) => ({ value: i + 1, text: name.slice(0, 14) }));
  if (whole)
    return ticks(low, high, about)
      .filter(Number.isInteger)
      .map((value) => ({ value, text: withCommas(value) }));
  if (!log || high / low < 8) return labelsFor(ticks(low, high, about));
  const exponents = ticks(Math.floor(Math.log10(low)), Math.log10(high), about).filter(Number.isInteger);
  const multiples = high / low < 10 ** (about / 2.5) ? [1, 2, 5] : [1];
  const values = exponents.flatMap((exponent) =>
    multiples.map((multiple) => Number(`${multiple}e${exponent}`)),
  );
  return values
    .filter((value) => value >= low && value <= high)
    .map((value) => ({ value, text: pretty(value) }));
}

/** A domain that holds the finite values (on a log axis, the positive ones), with a little room. */
export function extent(lists: readonly (readonly number[])[], { log = false, room = 0.06 } = {}): Pair {
  let [low, high] = [Infinity, -Infinity];
  for (const list of lists) {
    for (const value of list) {
      if (!Number.isFinite(value) || (log && value <= 0)) continue;
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  if (low > high) return log ? [0.1, 10] : [-1, 1];
  if (log) [low, high] = [Math.log10(low), Math.log10(high)];
  const isFlat = high - low <= 1e-12 * Math.abs(high);
  const pad = isFlat ? Math.max(0.5, 0.1 * Math.abs(high)) : room * (high - low);
  return log ? [10 ** Math.max(low - pad, -320), 10 ** Math.min(high + pad, 308)] : [low - pad, high + pad];
}

/** From step 0 to just past the last, to leave room for a mark there. */
export function stepAxis(last: number, label = "step"): Axis {
  return { label, domain: [0, 1.02 * Math.max(1, last)], whole: true };
}

/** `count` + 1 evenly spaced values across a domain. */
export function across([low, high]: Pair, count: number): number[] {
  return Array.from({ length: count + 1 }, (_, i) => low + ((high - low) * i) / count);
}

/** Pixels as near as can be to these, in the same order, but `gap` apart and within a range if there is room. */
export function spreadOut(wanted: number[], gap: number, [least, most]: Pair): number[] {
  const order = [...wanted.keys()].sort((a, b) => (wanted[a] ?? 0) - (wanted[b] ?? 0));
  const packed = (indices: number[], from: number, sign: number) => {
    const places: number[] = [];
    for (const k of indices) {
      places[k] = sign * Math.max(sign * (wanted[k] ?? 0), sign * from);
      from = places[k] + sign * gap;
    }
    return places;
  };
  const [down, up] = [packed(order, least, 1), packed(order.toReversed(), most, -1)];
  return wanted.map((_, k) => {
    const rank = order.indexOf(k);
    const place = Math.max(((down[k] ?? 0) + (up[k] ?? 0)) / 2, least + rank * gap);
    return Math.min(place, most - (wanted.length - 1 - rank) * gap);
  });
}
