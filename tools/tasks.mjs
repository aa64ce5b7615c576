// Every npm script. It must start before any package is installed, so what needs one is imported late.
import { join } from "node:path";
import { ensureChromium } from "./setup/chromium.mjs";
import { ensurePackages } from "./setup/packages.mjs";
import { ensureEnvironment, ensureToolchain } from "./setup/toolchain.mjs";
import { TaskError, root, run, say } from "./shell.mjs";

async function setUp() {
  await ensurePackages();
  await ensureToolchain();
}

async function build() {
  await setUp();
  await (await import("./build/all.mjs")).buildAll();
}

/** Runs a script where npm was called, so that relative paths mean what the user meant. @param {string} script @param {string[]} args */
function node(script, args) {
  return run(process.execPath, [join(root, script), ...args], {
    cwd: process.env.INIT_CWD ?? root,
    output: "stdout",
  });
}

/** @type {Record<string, ((args: string[]) => Promise<void>) | undefined>} */
const TASKS = {
  build,
  async start(args) {
    await build();
    await node("dist/module/cli.js", ["serve", ...args]);
  },
  async format() {
    await setUp();
    await (await import("./checks.mjs")).format();
  },
  async test(names) {
    const { CHECKS } = await import("./checks.mjs");
    const unknown = names.find((name) => !(name in CHECKS));
    if (unknown)
      throw new TaskError(`There is no check ${unknown}. There are: ${Object.keys(CHECKS).join(", ")}.`);
    await build();
    await ensureChromium();
    for (const name of names.length > 0 ? names : Object.keys(CHECKS)) await CHECKS[name]?.();
    say("all checks passed");
  },
  async "test:python"() {
    await build();
    const python = join(await ensureEnvironment("python", "Python, SciPy and JAX"), "bin/python");
    await run(
      process.execPath,
      ["--test", "--test-reporter=spec", "tests/python/listings.test.mjs", "tests/python/workbench.test.mjs"],
      {
        env: { OPTLAB_PYTHON: python },
        output: "stdout",
      },
    );
  },
  async conformance(args) {
    await build();
    await node("tests/conformance/main.mjs", args).catch(() => (process.exitCode = 1)); // its last line says it all
  },
  async fuzz(args) {
    await setUp();
    await ensurePackages(join(root, "tests/fuzz"));
    await node("tests/fuzz/main.mjs", args);
  },
  async bench(args) {
    await build();
    await ensureChromium();
    await ensurePackages(join(root, "tests/bench"));
    await node("tests/bench/main.mjs", args);
  },
  async gpu(args) {
    await build();
    await ensurePackages(join(root, "tests/gpu"));
    await node("tests/gpu/bundle.mjs", []);
    await run(process.execPath, ["tests/gpu/build/dawn.mjs", ...args], { output: "stdout" });
  },
};

const [name = "", ...args] = process.argv.slice(2);
try {
  const task = TASKS[name];
  if (!task) throw new TaskError(`The tasks are: ${Object.keys(TASKS).join(", ")}.`);
  await task(args);
} catch (error) {
  if (!(error instanceof TaskError)) throw error;
  say(error.message);
  process.exitCode = 1;
}
