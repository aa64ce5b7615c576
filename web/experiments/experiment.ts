import { InputError } from "../runtime/input-error.ts";
import { BadValue, type Parameter, quote } from "./parameters.ts";
import type { Imported, Shape, TableSummary } from "./table/imported.ts";

export type Table = Record<string, Parameter>;
export type ValuesOf<T extends Table> = { [K in keyof T]: ReturnType<T[K]["read"]> } & {
  imported?: Imported;
};

/** Parameters as text, by name; `preset` may be among them. */
export type Settings = Record<string, string>;

export interface Preset<T extends Table = Table> {
  label: string;
  /** The one point that it makes. */
  note: string;
  settings: Partial<Record<keyof T, string>>;
}

/** All that is declared about a widget. Attributes, controls, links, the command line and its reference page come from this. */
export interface Experiment<T extends Table = Table> {
  name: string;
  title: string;
  summary: string;
  module: string;
  parameters: T;
  /** The first is the defaults. */
  presets: Record<string, Preset<T>>;
  /** Whether its run has `save` and `load`. */
  hasWeights?: true;
  /** Whether it is so small that a message to a worker would take longer than solving it. */
  isInstant?(settings: Settings): boolean;
  /** The data sets and weights that it needs before it can open. */
  dataFor?(values: ValuesOf<T>): string[];
  /** Whether it asks for the pieces of MNIST as it goes. */
  readsMnist?: true;
  /** What it needs of a student's table, if it takes one. */
  tableShape?(values: ValuesOf<T>): Shape;
}

export interface Result {
  status: string;
  message: string;
  steps: number;
  table?: TableSummary;
}

export function unknownName(parameter: string, kind: string, name: string, known: string[]): InputError {
  return new InputError(parameter, `There is no ${kind} ${quote(name)}. There are: ${known.join(", ")}.`);
}

/** All that its element takes. */
export const attributesOf = ({ parameters }: Experiment) => [
  ...Object.keys(parameters),
  "preset",
  "controls",
  "theme",
];

export const controlsIn = (attribute: string) => attribute.split(/[\s,]+/).filter(Boolean);

export function checkControls({ parameters }: Experiment, attribute = ""): void {
  const known = [...Object.keys(parameters), "preset"];
  const stray = controlsIn(attribute).find((name) => !known.includes(name));
  if (stray !== undefined) throw unknownName("controls", "control", stray, known);
}

export const isPresetTable = ({ presets }: Experiment, table: string) =>
  Object.values(presets).some(({ settings }) => settings.table === table);

export const defaultOf = (parameter: Parameter | undefined, others: Settings) =>
  parameter?.defaultFor?.(others) ?? parameter?.default ?? "";

/** The text of every parameter: as given, else from the preset, else its default. */
export function completeSettings({ parameters, presets }: Experiment, given: Settings): Settings {
  const preset = presets[given.preset ?? ""]?.settings;
  const complete: Settings = {};
  if (parameters.table) complete.table = given.table ?? preset?.table ?? ""; // other defaults follow it
  for (const [name, parameter] of Object.entries(parameters))
    complete[name] = given[name] ?? preset?.[name] ?? defaultOf(parameter, complete);
  return complete;
}

/** The parameter that a file is for, among those that open files and are not `taken`. */
export function parameterForFile(
  { parameters }: Experiment,
  file: string,
  taken: string[] = [],
): string | undefined {
  const free = Object.keys(parameters).filter(
    (name) => parameters[name]?.opensFiles && !taken.includes(name),
  );
  return free.find((name) => (name === "table") === /\.(csv|tsv|dat|xlsx?)$/i.test(file)) ?? free[0];
}

/** Most parameters are as they were the last time. Values are never changed, so they can be shared. */
const lastRead = new WeakMap<Parameter, { text: string; value: unknown }>();

function valueOf(name: string, parameter: Parameter, text: string): unknown {
  const last = lastRead.get(parameter);
  if (last?.text === text) return last.value;
  try {
    const value = parameter.read(text);
    lastRead.set(parameter, { text, value });
    return value;
  } catch (error) {
    throw error instanceof BadValue ? new InputError(name, error.message) : error;
  }
}

/** Throws an InputError at the first name or value that is wrong. */
export function readValues<T extends Table>(experiment: Experiment<T>, given: Settings): ValuesOf<T> {
  const { parameters, presets } = experiment;
  const stray = Object.keys(given).find((name) => name !== "preset" && !Object.hasOwn(parameters, name));
  if (stray !== undefined)
    throw unknownName(stray, "parameter", stray, [...Object.keys(parameters), "preset"]);
  if (given.preset !== undefined && !Object.hasOwn(presets, given.preset))
    throw unknownName("preset", "preset", given.preset, Object.keys(presets));

  const settings = completeSettings(experiment, given);
  const values: Record<string, unknown> = {};
  for (const name in parameters)
    values[name] = valueOf(name, parameters[name] as Parameter, settings[name] ?? "");
  return values as ValuesOf<T>;
}
