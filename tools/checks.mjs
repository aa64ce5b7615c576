import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { cmakeBuild } from "./build/cmake.mjs";
import { ensureOtherBrowsers } from "./setup/browsers.mjs";
import { companions, nodeWithHosts, toolchainEnv } from "./setup/toolchain.mjs";
import { TaskError, root, run, say } from "./shell.mjs";

/** @param {string} folder @param {RegExp} pattern */
function filesIn(folder, pattern) {
  const names = readdirSync(join(root, folder), { recursive: true, encoding: "utf8" });
  return names
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name))
    .sort();
}

/** @param {string[]} flags */
function clangFormat(flags) {
  const files = ["wasm", "tests/native"]
    .flatMap((folder) => filesIn(folder, /\.[ch]pp$/))
    .concat("tests/fuzz/parsers.cpp");
  return run(join(companions, "bin/clang-format"), [...flags, ...files]);
}

/** Two types of one name compile and link, and then call each other's functions. */
function checkTypeNames() {
  const names = filesIn("wasm", /\.hpp$/).flatMap(
    (file) =>
      readFileSync(join(root, file), "utf8").match(/(?<=^(struct|class|enum class) )\w+(?= )/gm) ?? [],
  );
  const repeated = names.find((name, k) => names.indexOf(name) !== k);
  if (repeated) throw new TaskError(`Two headers in wasm/ define ${repeated}.`);
}

/** @param {string} name @param {string[]} args */
const npmTool = (name, ...args) => run(join(root, "node_modules/.bin", name), args, { output: "on-failure" });

export async function format() {
  await Promise.all([clangFormat(["-i"]), npmTool("prettier", "--write", ".")]);
}

/** @param {string} folder @param {string[]} flags */
function nodeTests(folder, ...flags) {
  return run(
    process.execPath,
    ["--test", "--test-reporter=spec", ...flags, ...filesIn(folder, /\.test\.mjs$/)],
    { output: "stdout" },
  );
}

/** The parts of `npm test`, which can be named to run alone. @type {Record<string, () => Promise<void>>} */
export const CHECKS = {
  async lint() {
    say("clang-format, Prettier, tsc and ESLint");
    checkTypeNames();
    await Promise.all([
      clangFormat(["--dry-run", "--Werror"]),
      npmTool("prettier", "--check", "."),
      // By its path, since the TypeScript 6 that typescript-eslint needs has a `tsc` too.
      npmTool("../@typescript/native/bin/tsc"),
      npmTool("eslint", "."),
    ]);
  },
  async tidy() {
    say("clang-tidy");
    await cmakeBuild("native", "tidy");
    await cmakeBuild("wasm", "tidy");
  },
  async native() {
    for (const name of /** @type {const} */ (["native", "sanitize"])) {
      say(name === "native" ? "native tests" : "native tests under the sanitizers");
      await cmakeBuild(name);
      await run("ctest", ["--test-dir", join("build", name), "--output-on-failure"], {
        env: toolchainEnv,
        output: "stdout",
      });
    }
  },
  async node() {
    say("Node tests");
    await nodeTests("tests/node");
  },
  async browser() {
    say("browser tests");
    await nodeTests("tests/browser", "--test-concurrency=2");
  },
  async quarto() {
    say("Quarto");
    await nodeWithHosts(["--test", "--test-reporter=spec", "tests/hosts/quarto.test.mjs"]);
  },
  async package() {
    say("the package");
    await run(process.execPath, ["--test", "--test-reporter=spec", "tests/hosts/package.test.mjs"], {
      output: "stdout",
    });
  },
  async browsers() {
    say("Firefox and WebKit");
    await ensureOtherBrowsers();
    await nodeWithHosts(["--test", "--test-reporter=spec", "tests/hosts/browsers.test.mjs"]);
  },
};
