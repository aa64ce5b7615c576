// A table is read in a worker of its own, and a run is given only the numbers that it fits.
import type { Connect } from "../../runtime/connection.ts";
import { InputError } from "../../runtime/input-error.ts";
import { RemoteRun } from "../../runtime/remote-run.ts";
import type { Experiment, Table, ValuesOf } from "../experiment.ts";
import type { TableValues } from "./parameters.ts";
import type { Imported } from "./imported.ts";
import type { Preview, TableRun } from "./run.ts";

let imports = 0;

export class Importer {
  /** Of the last table, even if its columns did not suit. */
  preview: Preview | undefined;
  imported: Imported | undefined;
  mostFeatures = 0;
  private last = { text: "", key: "" };

  constructor(private readonly connect: Connect) {}

  /** The values with `imported` in place of the table's text. */
  async resolve<T extends Table>(experiment: Experiment<T>, values: ValuesOf<T>): Promise<ValuesOf<T>> {
    const shape = experiment.tableShape?.(values);
    if (!shape) return values;
    this.mostFeatures = shape.features[1];
    const { table, target, columns, decimal } = values as unknown as TableValues;
    const key = JSON.stringify([shape, target, columns, decimal]);
    if (table !== this.last.text) this.preview = undefined;
    if (table !== this.last.text || key !== this.last.key) this.imported = undefined;
    this.last = { text: table, key };
    if (table === "") {
      if (target || columns.length > 0)
        throw new InputError("table", "Columns are named, but there is no table.");
      return values;
    }
    if (!this.imported) {
      const run = await RemoteRun.open<TableRun>(await this.connect("plain"), "table", {
        table,
        target,
        columns,
        decimal,
      });
      try {
        this.preview = await run.call("preview");
        this.imported = { ...(await run.call("select", shape)), id: ++imports };
      } finally {
        run.close();
      }
    }
    return { ...values, table: "", imported: this.imported };
  }
}
