#!/usr/bin/env node
import { accessSync, constants, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import sirv from "sirv";
import { experimentNamed, experiments } from "../experiments/catalogue.ts";
import { type Experiment, type Settings, parameterForFile } from "../experiments/experiment.ts";
import { flag } from "../experiments/parameters.ts";
import { InputError, messageOf } from "../runtime/input-error.ts";
import { open } from "./index.ts";
import { exportSite, installQuarto } from "./install.ts";

const USAGE = `optlab run NAME [--PARAMETER value]...   run a widget's experiment and print the result as JSON
optlab run NAME --file F                 the same, on the table, model or ratings in a file
optlab run NAME --load F --save G        start from saved weights, or save them at the end (--half for 16 bits)
optlab run NAME --help                   list its parameters and presets
optlab serve [--port N]                  serve the course on this computer
optlab export DIR                        copy the course into a folder, for any static host
optlab quarto DIR                        add the extension to a Quarto project

Widgets: ${experiments.map(({ name }) => name).join(", ")}`;

const HALF = flag({ label: "Half", about: "", default: "false" });

/** `--name value`, `--name=value`, or a bare `--name` for a switch. A value may start with a minus sign. */
function readOptions(args: string[]): Settings {
  const options = new Map<string, string>();
  for (let i = 0; i < args.length; i++) {
    const [, name, attached] = /^--([^=]+)(?:=(.*))?$/s.exec(args[i] ?? "") ?? [];
    if (!name)
      throw new InputError(
        args[i] ?? "",
        "Expected an option, such as --rate 0.1. Put quotes round a formula.",
      );
    if (options.has(name)) throw new InputError(name, "It is given twice.");
    const valueFollows = attached === undefined && !(args[i + 1] ?? "--").startsWith("--");
    options.set(name, (valueFollows ? args[++i] : attached) ?? "");
  }
  return Object.fromEntries(options);
}

function helpFor({ summary, parameters, presets }: Experiment): string {
  const lines = Object.entries(parameters).map(
    ([name, parameter]) =>
      `--${name}\n    ${parameter.about}\n    Takes ${parameter.accepts}. Default: ${parameter.default}`,
  );
  return [summary, "", ...lines, `--preset\n    ${Object.keys(presets).join(", ")}`].join("\n");
}

/** Puts the text of `--file` in the parameter that takes it. */
function withFile(experiment: Experiment, { file, ...options }: Settings): Settings {
  if (file === undefined) return options;
  const wanted = parameterForFile(experiment, file);
  if (wanted === undefined) throw new InputError("file", `${experiment.name} does not read files.`);
  const name = parameterForFile(experiment, file, Object.keys(options));
  if (name === undefined) throw new InputError("file", `Give --file or --${wanted}, not both.`);
  const text = blaming("file", () => legacyHookDecode(readFileSync(file), "utf-8"));
  if (text === "") throw new InputError("file", "It is empty.");
  return { ...options, [name]: text };
}

function blaming<T>(option: string, use: () => T): T {
  try {
    return use();
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(option, messageOf(error));
  }
}

async function run([name = "", ...args]: string[]): Promise<void> {
  const { load, save, half, ...options } = readOptions(args);
  if ("help" in options) {
    console.log(helpFor(experimentNamed(name)));
    return;
  }
  const isHalf = half !== undefined && blaming("half", () => HALF.read(half));
  if (half !== undefined && save === undefined) throw new InputError("half", "It goes with --save.");
  const experiment = await open(name, withFile(experimentNamed(name), options));
  if (load !== undefined) await experiment.load(blaming("load", () => readFileSync(load)));
  if (save !== undefined) {
    // Whatever would stop the saving is found before minutes of training.
    await experiment.save();
    blaming("save", () => accessSync(existsSync(save) ? save : dirname(save), constants.W_OK));
    if (statSync(save, { throwIfNoEntry: false })?.isDirectory())
      throw new InputError("save", "It is a folder. Name a file.");
  }
  console.log(JSON.stringify(await experiment.finish()));
  if (save !== undefined) {
    const weights = await experiment.save({ half: isHalf });
    blaming("save", () => writeFileSync(save, weights));
  }
  experiment.close();
}

function serve(args: string[]): void {
  const { port, ...others } = readOptions(args);
  for (const name of Object.keys(others)) throw new InputError(name, "serve takes only --port.");
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) < 65536))
    throw new InputError("port", "Give a number from 0 to 65535.");

  const server = createServer(sirv(fileURLToPath(new URL("../site", import.meta.url)), { dev: true }));
  server.on("listening", () => {
    console.log(`Optlab is at http://127.0.0.1:${String((server.address() as { port: number }).port)}/`);
  });
  server.once("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EADDRINUSE" && port === undefined) server.listen(0, "127.0.0.1");
    else refuse(`port: ${error.message}`);
  });
  server.listen(Number(port ?? 8080), "127.0.0.1");
}

function install(command: "export" | "quarto", [folder, ...more]: string[]): void {
  if (!folder || folder.startsWith("-") || more.length > 0)
    throw new InputError(command, `Name one folder, as in: optlab ${command} my-course`);
  const dist = fileURLToPath(new URL("..", import.meta.url));
  console.log(blaming(command, () => (command === "export" ? exportSite : installQuarto)(dist, folder)));
}

function refuse(message: string): void {
  console.error(message);
  process.exitCode = 2;
}

const [command, ...args] = process.argv.slice(2);
try {
  if (command === "run" && args[0] !== "--help") await run(args);
  else if (command === "serve") serve(args);
  else if (command === "export" || command === "quarto") install(command, args);
  else if (command === "run" || command === "--help" || command === "-h") console.log(USAGE);
  else refuse(USAGE);
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  refuse(`optlab: ${error.message}`);
}
