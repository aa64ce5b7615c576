// What each column of a table holds.
import { quote } from "../parameters.ts";
import type { Line } from "./cells.ts";
import { type Layout, layoutOf } from "./layout.ts";
import { type Mark, isGap, readingOf, tidy } from "./numbers.ts";

export interface Column {
  name: string;
  kind: "numbers" | "labels" | "text" | "index" | "empty";
  /** NaN at a gap. Two labels are 0 and 1. */
  values: Float64Array;
  /** The labels for 0 and 1. */
  labels?: string[];
  /** Why a column of numbers cannot be used. */
  fault?: string;
}

const INDEX = /^(|Unnamed: ?\d+|\.\.\.1|row\.?names)$/;
const POSITIVE = /^(y|yes|t|true|pos|positive|\+|ja|oui|si|sí|wahr|vrai|success|pass|present|on)$/;
const MARKS = ["point", "comma"] as const;

/** A column read with both decimal marks. `only` has a row that can be read with just that mark. */
function survey(body: Line[], j: number) {
  const values = { point: new Float64Array(body.length), comma: new Float64Array(body.length) };
  const only: Partial<Record<Mark, Line>> = {};
  const words = new Map<string, string>();
  let [numbers, others, hasWhole] = [0, 0, false];
  let stray: Line | undefined, doubtful: Line | undefined;
  body.forEach((line, i) => {
    const cell = tidy(line.cells[j]);
    const { point, comma } = readingOf(cell);
    values.point[i] = point;
    values.comma[i] = comma;
    if (Math.abs(point) <= 1e100 || Math.abs(comma) <= 1e100) {
      numbers++;
      if (Number.isNaN(comma)) only.point ??= line;
      else if (Number.isNaN(point)) only.comma ??= line;
      else if (point !== comma) doubtful ??= line;
      else hasWhole = true;
    } else if (!isGap(cell)) {
      others++;
      stray ??= line;
      if (words.size < 3) words.set(cell.toLowerCase(), cell);
    }
  });
  // Beside one word, these are the other label.
  const opposite =
    numbers === 0 &&
    words.size === 1 &&
    body.map(({ cells }) => tidy(cells[j])).find((cell) => /^(-|none)$/i.test(cell));
  if (opposite) words.set(opposite.toLowerCase(), opposite);
  return { values, only, words, hasWhole, numbers, others, stray, doubtful };
}

type Survey = ReturnType<typeof survey>;

/** 1,234 and 1.234 can each be read in two ways. The rest of the column decides, and then the rest of the table. */
function markFor(own: Survey, all: Survey[], separator: string, doubtful: string): Mark | undefined {
  const shownIn = (surveys: Survey[]) => MARKS.filter((mark) => surveys.some(({ only }) => only[mark]));
  const [here, anywhere] = [shownIn([own]), shownIn(all.filter(({ numbers, others }) => numbers > others))];
  if (here.length > 0 || !own.doubtful) return here[0] ?? "point";
  if (anywhere.length > 0) return anywhere.length === 1 ? anywhere[0] : undefined;
  // A format that pads 1.8 to 1.800 would pad 900 too.
  const isGrouped = own.hasWhole && doubtful.endsWith("0");
  return doubtful.includes(".") && separator !== ";" && !isGrouped ? "point" : undefined;
}

export function readColumns(text: string, decimal: Mark | "auto"): Layout & { columns: Column[] } {
  const layout = layoutOf(text);
  const { headings, body, width, separator, notes } = layout;
  const surveys = Array.from({ length: width }, (_, j) => survey(body, j));
  const taken = new Set<string>();
  const columns = surveys.map((own, j): Column => {
    const heading = headings?.[j]?.replace(/\s+/g, " ").normalize();
    const base = heading?.length ? heading : `column${j + 1}`;
    let name = base;
    for (let copy = 2; taken.has(name); copy++) name = `${base} (${copy})`;
    taken.add(name);
    if (name !== base)
      notes.push(`Another column is called ${quote(base)}, so column ${j + 1} is ${quote(name)}.`);

    const { words, numbers, others } = own;
    const cellOf = (line: Line | undefined) => tidy(line?.cells[j]);
    const values = own.values.point;
    if (numbers + others === 0) return { name, kind: "empty", values };
    if (
      heading !== undefined &&
      INDEX.test(heading) &&
      surveys.slice(0, j).every((_, k) => INDEX.test(headings?.[k] ?? ""))
    )
      return { name, kind: "index", values };
    if (numbers === 0 && words.size === 2) {
      const keys = [...words.keys()].sort(
        (a, b) => Number(POSITIVE.test(a)) - Number(POSITIVE.test(b)) || (a < b ? -1 : 1),
      );
      const codeOf = (line: Line) => keys.indexOf(cellOf(line).toLowerCase());
      return {
        name,
        kind: "labels",
        labels: keys.map((key) => words.get(key) ?? key),
        values: Float64Array.from(body, (line) => (codeOf(line) < 0 ? NaN : codeOf(line))),
      };
    }
    if (numbers < others)
      return { name, kind: "text", values, fault: `The column ${quote(name)} does not hold numbers.` };

    const mark = decimal === "auto" ? markFor(own, surveys, separator, cellOf(own.doubtful)) : decimal;
    const at = (line: Line, what: string) =>
      `Row ${line.number}, column ${quote(name)}: ${quote(cellOf(line))} ${what}`;
    const other = mark && own.only[mark === "point" ? "comma" : "point"];
    const fault = own.stray
      ? at(
          own.stray,
          cellOf(own.stray).includes("\uFFFD")
            ? "has a character that is not UTF-8. Save the sheet as CSV UTF-8."
            : "is not a usable number. Correct it, blank it, or leave the column out.",
        )
      : other
        ? at(other, `is not a number where the decimal mark is a ${mark}.`)
        : !mark && own.doubtful
          ? at(
              own.doubtful,
              "could have a decimal mark or a thousands separator. Set decimal to point or comma.",
            )
          : undefined;
    return { name, kind: "numbers", values: own.values[mark ?? "point"], ...(fault && { fault }) };
  });
  if (headings?.some((heading) => heading.includes("\uFFFD")))
    notes.push("Some letters in the names could not be read. Save the sheet as CSV UTF-8 to keep them.");
  return { ...layout, columns };
}
