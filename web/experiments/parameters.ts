// The kinds of parameter. Every value arrives as text, whether from an attribute, a link, a control or the
// command line, and is read here.

/** Why a text is not a value. The caller adds the parameter's name. */
export class BadValue extends Error {}

export interface Slider {
  min: number;
  max: number;
  /** Without a step, the slider is logarithmic. */
  step?: number;
}

interface Description {
  label: string;
  about: string;
  default: string;
  symbol?: string;
  /** It changes the picture but not the run. */
  viewOnly?: boolean;
  /** It only frames the picture, so a preset stays chosen when it changes. */
  isFraming?: boolean;
}

export interface Parameter<T = unknown> extends Description {
  control: "formula" | "lines" | "text" | "slider" | "choice" | "switch";
  /** The values allowed, in words. */
  accepts: string;
  slider?: Slider;
  choices?: Readonly<Record<string, string>>;
  read(text: string): T;
  /** If it can be read from a file, the words on the button for that. */
  opensFiles?: string;
  /** A default that follows the text of earlier parameters. */
  defaultFor?: (earlier: Record<string, string>) => string;
}

interface Range {
  min: number;
  max: number;
}

type Numeric = Description & Range & { slider?: Slider };

export type Pair = [number, number];
export type Window = [left: number, right: number, bottom: number, top: number];

const DECIMAL = String.raw`(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?`;
const NUMBER = new RegExp(String.raw`^([+-]?) ?(${DECIMAL})?(?: ?\*? ?(pi|π))?(?: ?/ ?(${DECIMAL}))?$`, "i");

export function quote(text: string): string {
  return `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;
}

/** 5,000. (The first toLocaleString on a page costs 20 ms.) */
export const withCommas = (whole: number) => String(whole).replace(/\B(?=(\d{3})+$)/g, ",");

function limit(value: number): string {
  return Math.abs(value) < 1e10 && Number.isInteger(value)
    ? withCommas(value)
    : String(value).replace("+", "");
}

const between = ({ min, max }: Range) => `from ${limit(min)} to ${limit(max)}`;

/** A decimal, a fraction or a multiple of π: `1e-5`, `1/3`, `-2.5pi`. */
export function numberIn(text: string): number | undefined {
  const plain = text.trim().replaceAll("−", "-");
  const [, sign, digits, pi, divisor] = (plain.length < 100 && NUMBER.exec(plain)) || [];
  if (!digits && !pi) return undefined;
  return ((sign === "-" ? -1 : 1) * Number(digits ?? 1) * (pi ? Math.PI : 1)) / Number(divisor ?? 1);
}

function readNumber(text: string, range: Range): number {
  const [plain, value] = [text.trim(), numberIn(text)];
  if (value === undefined) {
    const advice = plain.includes(",") ? " Use a point for decimals, and nothing between thousands." : "";
    throw new BadValue(plain ? `${quote(plain)} is not a number.${advice}` : "A number is missing.");
  }
  if (!(value >= range.min && value <= range.max))
    throw new BadValue(`${quote(plain)} is out of range: it must be ${between(range)}.`);
  return value + 0; // −0 becomes 0
}

function split(text: string, count: Range): string[] {
  const items = text
    .trim()
    .replace(/^[([](.*)[)\]]$/, "$1")
    .split(",");
  if (items.length >= count.min && items.length <= count.max) return items;
  const wanted = count.min === count.max ? limit(count.min) : between(count);
  throw new BadValue(`Give ${wanted} values with commas between, not ${limit(items.length)}.`);
}

export function formula(description: Description): Parameter<string> {
  return { ...description, control: "formula", accepts: "a formula", read: (text) => text };
}

/** Text of several lines, which C++ reads. */
export function lines(
  description: Description & { accepts: string; opensFiles?: string },
): Parameter<string> {
  return { ...description, control: "lines", read: (text) => text };
}

export function names(description: Description & { count: Range }): Parameter<string[]> {
  const read = (text: string) => {
    const items =
      text.trim() || description.count.min > 0
        ? split(text, description.count).map((item) => item.trim())
        : [];
    if (items.includes("")) throw new BadValue("A name is missing.");
    return items;
  };
  return { ...description, control: "text", accepts: "names with commas between", read };
}

/** A parameter that also takes one word, which reads as undefined. */
export function orWord<T>(word: string, other: Parameter<T>): Parameter<T | undefined> {
  return {
    ...other,
    accepts: `${word}, or ${other.accepts}`,
    read: (text) => (text.trim() === word ? undefined : other.read(text)),
  };
}

export function real(description: Numeric): Parameter<number> {
  const control = description.slider ? "slider" : "text";
  return {
    ...description,
    control,
    accepts: `a number ${between(description)}`,
    read: (text) => readNumber(text, description),
  };
}

export function integer(description: Numeric): Parameter<number> {
  const read = (text: string) => {
    const value = readNumber(text, description);
    if (!Number.isInteger(value)) throw new BadValue(`${quote(text)} is not a whole number.`);
    return value;
  };
  return { ...real(description), accepts: `a whole number ${between(description)}`, read };
}

export function numbers(description: Numeric & { count: Range }): Parameter<number[]> {
  const { count } = description;
  const amount = count.min === count.max ? limit(count.min) : `${limit(count.min)} to ${limit(count.max)}`;
  return {
    ...real(description),
    accepts: `${amount} numbers ${between(description)}`,
    read: (text) => split(text, count).map((item) => readNumber(item, description)),
  };
}

export function point(description: Numeric): Parameter<Pair> {
  return numbers({ ...description, count: { min: 2, max: 2 } }) as Parameter<Pair>;
}

/** Low and high must be far enough apart for float64 to put a grid between them. */
function checkOrder(low: number, high: number): void {
  if (high - low > 1e-9 * Math.max(1e-3, Math.abs(low))) return;
  throw new BadValue(high > low ? "The range is too narrow." : "Each range must go from lower to higher.");
}

export function interval(description: Numeric): Parameter<Pair> {
  const ends = point(description);
  const read = (text: string) => {
    const pair = ends.read(text);
    checkOrder(...pair);
    return pair;
  };
  return { ...ends, read };
}

/** Rows of `width` numbers, with semicolons between the rows. */
export function rows(description: Numeric & { width: number; count: Range }): Parameter<number[][]> {
  const { width, count } = description;
  const row = numbers({ ...description, count: { min: width, max: width } });
  const amount = count.min === count.max ? limit(count.min) : `${limit(count.min)} to ${limit(count.max)}`;
  const read = (text: string) => {
    const items = text.split(";").filter((line) => line.trim());
    if (items.length < count.min || items.length > count.max)
      throw new BadValue(`Give ${amount} points with semicolons between.`);
    return items.map((line) => row.read(line));
  };
  return { ...row, accepts: `${amount} points with semicolons between, each of ${row.accepts}`, read };
}

/** Rows of numbers, with semicolons or new lines between the rows. */
export function matrix(description: Numeric & { most: number }): Parameter<number[][]> {
  const row = numbers({ ...description, count: { min: 1, max: description.most } });
  const read = (text: string) => {
    const all = text
      .split(/[;\n]/)
      .filter((line) => line.trim())
      .map((line) => row.read(line));
    const odd = all.findIndex(({ length }) => length !== all[0]?.length);
    if (odd >= 0) throw new BadValue(`Row ${odd + 1} is not as long as the first.`);
    return all;
  };
  return {
    ...description,
    control: "lines",
    accepts: `rows with semicolons between, each of ${row.accepts}`,
    read,
  };
}

export const VIEW_LIMIT = 1e12;

/** The part of the plane on show; undefined for `auto`. */
export function view(about: string): Parameter<Window | undefined> {
  const edges = numbers({
    label: "View",
    about,
    default: "auto",
    viewOnly: true,
    isFraming: true,
    min: -VIEW_LIMIT,
    max: VIEW_LIMIT,
    count: { min: 4, max: 4 },
  });
  const read = (text: string) => {
    if (text.trim() === "auto") return undefined;
    const window = edges.read(text) as Window;
    checkOrder(window[0], window[1]);
    checkOrder(window[2], window[3]);
    return window;
  };
  return { ...edges, accepts: "auto, or left,right,bottom,top", read };
}

export function choice<const Name extends string>(
  description: Description & { choices: Readonly<Record<Name, string>> },
): Parameter<Name> {
  const known = Object.keys(description.choices);
  const read = (text: string) => {
    if (!known.includes(text.trim()))
      throw new BadValue(`${quote(text)} is not one of: ${known.join(", ")}.`);
    return text.trim() as Name;
  };
  return { ...description, control: "choice", accepts: known.join(", "), read };
}

export function flag(description: Description): Parameter<boolean> {
  const word = choice({ ...description, choices: { true: "", false: "" } });
  return {
    ...description,
    control: "switch",
    accepts: "true or false",
    read: (text) => text === "" || word.read(text) === "true",
  };
}

export const MAX_RACERS = 6;

/** One value for all the runs of a race, or one for each. */
export function perRun<T>(single: Parameter<T>): Parameter<T[]> {
  const read = (text: string) => {
    if (/^\s*0,\d+\s*$/.test(text))
      throw new BadValue(`Use a point for decimals: ${text.replace(",", ".")}.`);
    return split(text, { min: 1, max: MAX_RACERS }).map((item) => single.read(item));
  };
  return { ...single, accepts: `${single.accepts}; or a list of up to ${limit(MAX_RACERS)}`, read };
}
