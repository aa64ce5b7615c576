// From a table's columns to the target and features that one widget fits.
import { InputError } from "../../runtime/input-error.ts";
import { quote, withCommas } from "../parameters.ts";
import { counted } from "../messages.ts";
import { refuse } from "./cells.ts";
import type { Column } from "./columns.ts";
import { type Imported, type Shape, TABLE_LIMITS } from "./imported.ts";

const isUsable = ({ kind }: Column) => kind === "numbers" || kind === "labels";

function namesOf(columns: Column[]): string {
  const names = columns.slice(0, 8).map(({ name }) => quote(name));
  return (
    names.join(", ") + (columns.length > names.length ? ` and ${columns.length - names.length} more` : "")
  );
}

/** Letters that were lost in decoding match any that are not ASCII. */
const loosely = (name: string) =>
  name
    .normalize()
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, " ")
    .replace(/[^ -~]+/g, "?");

function find(columns: Column[], name: string, parameter: string): Column {
  const exact = columns.filter((column) => column.name === name);
  const near = columns.filter(
    (column) =>
      loosely(column.name) === loosely(name) && (column.name.includes("\uFFFD") || !/[^ -~]/.test(name)),
  );
  const [found, rival] = exact.length > 0 ? exact : near;
  if (!found || rival)
    throw new InputError(parameter, `There is no column ${quote(name)}. There are: ${namesOf(columns)}.`);
  if (!isUsable(found) && !(found.kind === "index" && found.values.some(Number.isFinite)))
    throw new InputError(
      parameter,
      `${quote(found.name)} ${found.kind === "empty" ? "is empty" : "holds neither numbers nor just two labels"}.`,
    );
  return found;
}

function levelsOf(values: Iterable<number>): number[] {
  const levels = new Set<number>();
  for (const value of values) if (!Number.isNaN(value) && levels.add(value).size > 2) break;
  return [...levels].sort((a, b) => a - b);
}

function defaultTarget(columns: Column[], shape: Shape): Column {
  const fitting = columns.filter((column) =>
    shape.target === "class"
      ? isUsable(column) && levelsOf(column.values).length === 2
      : column.kind === "numbers",
  );
  const target =
    fitting.find(({ name }) => /^(y|target|response|label|class|outcome)$/i.test(name)) ?? fitting.at(-1);
  if (target) return target;
  throw refuse(
    shape.target === "class"
      ? "No column has just two values, to serve as the classes."
      : "No column holds numbers.",
  );
}

function featuresOf(
  columns: Column[],
  target: Column,
  named: string[],
  { features: [least, most], target: use }: Shape,
): Column[] {
  if (most === 0) return [];
  const others = columns.filter(
    (column) =>
      column !== target && (column.kind === "numbers" || (use === "any" && column.kind === "labels")),
  );
  // A formula must know that these names are taken.
  if (use === "any") others.push(...columns.filter(({ kind }) => kind === "text"));
  const chosen =
    named.length > 0
      ? [...new Set(named.map((name) => find(columns, name, "columns")))]
      : most <= 2
        ? others.slice(0, most)
        : others;
  if (chosen.includes(target))
    throw new InputError("columns", `${quote(target.name)} is the target, so it cannot be a feature too.`);
  if (chosen.length >= least && chosen.length <= most) return chosen;
  const text = columns.filter(({ kind }) => kind === "text" || kind === "labels");
  const wanted = least === most ? counted(most, "feature") : `from ${least} to ${withCommas(most)} features`;
  throw new InputError(
    "columns",
    `This takes ${wanted} besides the target, not ${withCommas(chosen.length)}.${text.length > 0 ? ` These are not numbers: ${namesOf(text)}.` : ""}`,
  );
}

export function select(
  columns: Column[],
  shape: Shape,
  asked: { target: string; columns: string[] },
  earlier: string[],
): Omit<Imported, "id"> {
  const target = asked.target.trim() ? find(columns, asked.target, "target") : defaultTarget(columns, shape);
  const features = featuresOf(columns, target, asked.columns, shape);
  const used = [...features, target];
  const isAny = shape.target === "any";
  const faults = used.map(({ fault }) => fault ?? "");
  if (!isAny && faults.some(Boolean)) throw refuse(faults.find(Boolean) ?? "");

  const notes = [...earlier];
  const kept = [...target.values.keys()].filter(
    (i) => isAny || used.every(({ values }) => !Number.isNaN(values[i])),
  );
  if (kept.length < target.values.length)
    notes.push(
      `Left out ${counted(target.values.length - kept.length, "row")} with gaps in ${namesOf(used.filter(({ values }) => values.includes(NaN)))}.`,
    );
  const reasons = {
    index: "as row labels",
    empty: "as empty",
    text: "as not numbers",
    labels: "as labels, which can be chosen",
    numbers: "as not chosen",
  };
  for (const [kind, reason] of Object.entries(reasons)) {
    const unused = columns.filter((column) => column.kind === kind && !used.includes(column));
    if (unused.length > 0) notes.push(`Left out ${namesOf(unused)}, ${reason}.`);
  }
  for (const { name, labels } of used)
    if (labels)
      notes.push(`In ${quote(name)}, ${quote(labels[0] ?? "")} is 0 and ${quote(labels[1] ?? "")} is 1.`);
  const mostRows = shape.rows ?? TABLE_LIMITS.rows;
  if (kept.length > mostRows)
    throw refuse(`This takes at most ${withCommas(mostRows)} rows, not ${withCommas(kept.length)}.`);
  if (kept.length < 2)
    throw refuse(`It needs at least 2 rows without gaps, and has ${kept.length}. ${notes.join(" ")}`.trim());

  const numbers = new Float64Array(kept.length * used.length);
  used.forEach(({ values }, j) =>
    kept.forEach((row, i) => (numbers[j * kept.length + i] = values[row] ?? NaN)),
  );
  if (shape.target === "class") {
    const y = numbers.subarray(-kept.length);
    const [low = 0, high, third] = levelsOf(y);
    if (
      third !== undefined ||
      (high === undefined && features.length > 0) ||
      (high === undefined && low !== 0 && low !== 1)
    )
      throw new InputError(
        "target",
        `${quote(target.name)} must have two classes, and has ${third === undefined ? "one" : "more"}.`,
      );
    if (high !== undefined && (low !== 0 || high !== 1)) {
      y.set(y.map((value) => Number(value === high)));
      notes.push(`In ${quote(target.name)}, ${low} is class 0 and ${high} is class 1.`);
    }
  }
  return {
    summary: { rows: kept.length, target: target.name, features: features.map(({ name }) => name), notes },
    numbers: numbers.buffer,
    faults,
  };
}
