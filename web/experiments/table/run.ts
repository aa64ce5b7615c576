import { SolverRun } from "../runs.ts";
import { readColumns } from "./columns.ts";
import { tidy } from "./numbers.ts";
import type { TableValues } from "./parameters.ts";
import type { Shape } from "./imported.ts";
import { select } from "./select.ts";

const PREVIEW_ROWS = 4;

/** The last table stays read while its columns are being chosen. */
let last: { text: string; decimal: string; table: ReturnType<typeof readColumns> } | undefined;

export class TableRun extends SolverRun {
  private readonly table;

  constructor(private readonly values: TableValues) {
    super();
    const { table: text, decimal } = values;
    if (last?.text !== text || last.decimal !== decimal)
      last = { text, decimal, table: readColumns(text, decimal) };
    this.table = last.table;
  }

  preview() {
    const { columns, body } = this.table;
    return columns.map(({ name, kind }, j) => ({
      name,
      kind,
      cells: body.slice(0, PREVIEW_ROWS).map(({ cells }) => tidy(cells[j]).slice(0, 24)),
    }));
  }

  select(shape: Shape) {
    return select(this.table.columns, shape, this.values, this.table.notes);
  }
}

export type Preview = ReturnType<TableRun["preview"]>;
