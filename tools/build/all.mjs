import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { TaskError, root, say } from "../shell.mjs";
import { buildModule, buildScripts, buildSiteAssets, loadSiteGenerator, modulePlugins } from "./bundles.mjs";
import { cmakeBuild } from "./cmake.mjs";
import { buildData } from "./data.mjs";
import { buildPackageFiles } from "./package.mjs";

/** Embind declares that a string field may be bytes too, which holds only on the way in. */
function writeWasmTypes() {
  mkdirSync(join(root, "build/types"), { recursive: true });
  for (const file of readdirSync(join(root, "build/wasm")).filter((name) => name.endsWith(".d.ts"))) {
    const declarations = readFileSync(join(root, "build/wasm", file), "utf8");
    writeFileSync(
      join(root, "build/types", file),
      declarations.replace(/type EmbindString = .*/, "type EmbindString = string;"),
    );
  }
}

export async function buildAll() {
  const isFirst = !existsSync(join(root, "build/wasm"));
  say(`compiling C++ to WebAssembly${isFirst ? " (a few minutes, the first time)" : ""}`);
  await cmakeBuild("wasm");
  writeWasmTypes();

  say("bundling the widgets and writing the site");
  rmSync(join(root, "dist"), { recursive: true, force: true });
  await buildData();
  const plugins = await modulePlugins();
  const generator = await loadSiteGenerator(plugins);
  const [manifest] = await Promise.all([
    buildScripts(plugins, generator.experiments),
    buildModule(plugins),
    buildSiteAssets(),
  ]);
  await generator
    .generateSite(join(root, "lessons"), join(root, "dist/site"), manifest)
    .catch((/** @type {unknown} */ error) => {
      throw error instanceof generator.SiteError ? new TaskError(error.message) : error;
    });
  buildPackageFiles(generator, manifest);
}
