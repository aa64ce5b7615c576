// A table as a run receives it: the chosen columns, as numbers.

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
