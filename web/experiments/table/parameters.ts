// What the widgets that fit a student's table share.
import { BadValue, type Parameter, choice } from "../parameters.ts";

export const TABLE_LIMITS = { rows: 1e6, columns: 2000, cells: 5e6, characters: 1e8, features: 200 };

/** What a widget needs of a table. With the target `any`, gaps and faults are left for it to judge. */
export interface Shape {
  target: "number" | "class" | "any";
  features: [least: number, most: number];
  rows?: number;
}

export interface TableSummary {
  rows: number;
  target: string;
  features: string[];
  /** What was done with titles, gaps, labels and other columns. */
  notes: string[];
}

export interface Imported {
  /** Tells one import from another in a key, where the numbers do not show. */
  id: number;
  summary: TableSummary;
  /** Doubles: each feature in turn, and then the target. */
  numbers: ArrayBuffer;
  /** For each of those columns, why it cannot be used, or "". */
  faults: string[];
}

const columns: Parameter<string[]> = {
  label: "Features",
  about: "Columns of the table. By default, all the other columns of numbers.",
  default: "",
  control: "text",
  accepts: "names with commas between, each in double quotes if it has a comma",
  read(text) {
    const names = [...text.matchAll(/\s*(?:"((?:[^"]|"")*)"\s*|([^,]+))(?:,|$)/gy)];
    if (
      names
        .map(([whole]) => whole)
        .join("")
        .trim() !== text.trim()
    )
      throw new BadValue("A name is missing.");
    return text.trim()
      ? names.map(([, quoted, bare = ""]) => quoted?.replaceAll('""', '"') ?? bare.trim())
      : [];
  },
};

export const writtenColumns = (names: string[]) =>
  names.map((name) => (/[",]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name)).join(",");

const text = (
  description: Pick<Parameter, "label" | "about" | "accepts" | "control" | "opensFiles">,
): Parameter<string> => ({
  ...description,
  default: "",
  read: (given) => given,
});

export const tableParameters = {
  table: text({
    label: "Table",
    about: "Your own data, which replace the built-in data.",
    accepts: "the text of a CSV file, or cells copied from a spreadsheet",
    control: "lines",
    opensFiles: "Open a table",
  }),
  target: text({
    label: "Target",
    about: "The column to predict. By default, the one called y or target, or else the last that suits.",
    accepts: "a column's name",
    control: "text",
  }),
  columns,
  decimal: choice({
    label: "Decimals",
    about: "The table's decimal mark. It is needed only where nothing tells 1,234 from 1.234.",
    default: "auto",
    choices: { auto: "As the table shows", point: "Point: 1,234.5", comma: "Comma: 1.234,5" },
  }),
};

export interface TableValues {
  table: string;
  target: string;
  columns: string[];
  decimal: "auto" | "point" | "comma";
}

/** A parameter whose default is another when there is a table. */
export const forTables = <T>(parameter: Parameter<T>, fallback: string): Parameter<T> => ({
  ...parameter,
  about: `${parameter.about} With a table, the default is ${fallback}.`,
  defaultFor: (earlier) =>
    earlier.table ? fallback : (parameter.defaultFor?.(earlier) ?? parameter.default),
});

export function columnOf({ numbers, summary: { rows } }: Imported, index: number): number[] {
  return Array.from(new Float64Array(numbers, 8 * rows * index, rows));
}

/** The rows of the features, after a 1 if there is to be an intercept, and the target. */
export function datasetOf(imported: Imported, hasIntercept = false) {
  const { rows, features } = imported.summary;
  const numbers = new Float64Array(imported.numbers);
  const x = Array.from({ length: rows }, (_, i) => {
    const row = hasIntercept ? [1] : [];
    for (let j = 0; j < features.length; j++) row.push(numbers[j * rows + i] as number);
    return row;
  });
  return { x, y: columnOf(imported, features.length), truth: [] as number[] };
}

export const coefficientNames = (imported: Imported | undefined) =>
  imported && ["intercept", ...imported.summary.features];
