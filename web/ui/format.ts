const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉";

const respell = (value: number, digits: string) =>
  String(value).replace(/\d/g, (digit) => digits.charAt(Number(digit)));
export const superscript = (value: number) => respell(value, SUPERSCRIPTS);
export const subscript = (value: number) => respell(value, SUBSCRIPTS);

/** A number to read: 0.8522, −3.2e−7. */
export function pretty(value: number, digits = 4): string {
  if (Number.isNaN(value)) return "undefined";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "−∞";
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  if (size === 0 || (size >= 1e-3 && size < 10 ** Math.max(5, digits)))
    return String(rounded).replace("-", "−");
  return rounded.toExponential().replace("+", "").replaceAll("-", "−");
}

/** −4/3, if a small denominator gives the number; otherwise a decimal. */
export function fraction(value: number): string {
  for (let denominator = 1; denominator <= 200 && Math.abs(value) < 1e7; denominator++) {
    const numerator = Math.round(value * denominator);
    if (Math.abs(value * denominator - numerator) <= 1e-11 * Math.abs(numerator))
      return `${String(numerator).replace("-", "−")}${denominator > 1 ? `/${denominator}` : ""}`;
  }
  return pretty(value, 5);
}

export const prettyPoint = (point: readonly number[], digits = 4) =>
  `(${point.map((value) => pretty(value, digits)).join(", ")})`;

/** A number to type back in: 0.25, 6.7e-5. */
export function typed(value: number, digits = 3): string {
  const rounded = Number(value.toPrecision(digits));
  return rounded !== 0 && Math.abs(rounded) < 1e-3 ? rounded.toExponential() : String(rounded);
}

/** A coordinate set by hand, with no more digits than a pointer can tell apart across `span`. */
export function snapped(value: number, span: number): number {
  const unit = 10 ** Math.floor(Math.log10(span / 400));
  return Number((Math.round(value / unit) * unit).toPrecision(15));
}

export const duration = (seconds: number) =>
  seconds > 90 ? `${(seconds / 60).toFixed(0)} min` : `${Math.ceil(seconds)} s`;
