import { readFileSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { digest, root, run, say, unlessDone } from "../shell.mjs";
import { ensureMicromamba } from "./micromamba.mjs";

const folder = join(root, ".toolchain");
export const compilers = join(folder, "compilers");
export const companions = join(folder, "companions");

/** What CMake, Ninja and Emscripten run under. */
export const toolchainEnv = {
  PATH: [join(compilers, "bin"), process.env.PATH].join(delimiter),
  EM_BINARYEN_ROOT: companions,
};

/**
 * Creates the conda-forge environment that tools/setup/NAME.yml describes.
 * @param {string} name
 * @param {string} description
 */
export async function ensureEnvironment(name, description) {
  const recipe = join(root, "tools/setup", `${name}.yml`);
  const prefix = join(folder, name);
  // An environment holds absolute paths, so a moved checkout needs a new one.
  await unlessDone(join(prefix, ".installed"), digest(prefix, readFileSync(recipe)), async () => {
    const micromamba = await ensureMicromamba(folder);
    say(`installing ${description} from conda-forge into .toolchain/${name}`);
    const stale = [compilers, companions].includes(prefix) ? [prefix, join(root, "build")] : [prefix];
    for (const path of stale) rmSync(path, { recursive: true, force: true });
    await run(micromamba, ["create", "--yes", "--prefix", prefix, "--file", recipe], {
      output: "on-failure",
    });
  });
  return prefix;
}

export async function ensureToolchain() {
  await ensureEnvironment("compilers", "Emscripten, Eigen and CMake (2 GB)");
  await ensureEnvironment("companions", "Binaryen and the C++ linters (1 GB)");
}

/** Runs Node with Quarto and geckodriver on PATH. Quarto needs what its environment sets when activated. @param {string[]} args */
export async function nodeWithHosts(args) {
  const prefix = await ensureEnvironment("hosts", "Quarto and geckodriver");
  await run(await ensureMicromamba(folder), ["run", "--prefix", prefix, process.execPath, ...args], {
    output: "stdout",
  });
}
