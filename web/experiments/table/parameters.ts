// The parameters of every widget that fits a student's table.
import { BadValue, type Parameter, choice } from "../parameters.ts";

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
