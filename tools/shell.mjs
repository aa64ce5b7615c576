import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";

export const root = join(import.meta.dirname, "../");

/** A failure whose message says all there is to say; it is printed without a stack. */
export class TaskError extends Error {}

/** Progress goes to stderr, so that a task's own output can be piped. @param {string} text */
export function say(text) {
  console.error(`optlab: ${text}`);
}

/** @param {string} name */
export function findOnPath(name) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

/**
 * Runs a program to its end. `output` is where its stdout goes; "on-failure" keeps it quiet unless it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {{ env?: NodeJS.ProcessEnv, cwd?: string, output?: "stdout" | "stderr" | "on-failure" }} [options]
 */
export async function run(program, args, { env, cwd = root, output = "stderr" } = {}) {
  const target = { stdout: 1, stderr: 2, "on-failure": /** @type {const} */ ("pipe") }[output];
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ["ignore", target, output === "on-failure" ? "pipe" : 2],
  });
  let held = "";
  for (const stream of [child.stdout, child.stderr]) stream?.on("data", (text) => (held += String(text)));
  await once(child, "close");
  if (child.exitCode === 0) return;
  process.stderr.write(held);
  throw new TaskError(`${[program, ...args].slice(0, 3).join(" ")} failed.`);
}

/** @param {(string | Uint8Array)[]} parts */
export function digest(...parts) {
  return parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex");
}

/**
 * Does `work` unless the stamp file shows that it was done for this same `key`.
 * @param {string} stamp
 * @param {string} key
 * @param {() => Promise<void> | void} work
 */
export async function unlessDone(stamp, key, work) {
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === key) return;
  await work();
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, key);
}
