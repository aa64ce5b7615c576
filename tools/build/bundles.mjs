// Turns web/ and the wasm modules into dist/: chunks and their loader, the one-file script, and the ES module.
import { chmodSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { root } from "../shell.mjs";
import { buildChunks } from "./chunks.mjs";
import { COMMON, dist, namesIn, pack, write } from "./common.mjs";
import { externalData, generated, selfContainedGlue, woff2Only } from "./plugins.mjs";

/** @typedef {import("esbuild").Plugin} Plugin */

/** For each module, a script that exports its PackedModule. */
async function packModules() {
  /** @type {Record<string, string>} */
  const sources = {};
  for (const name of namesIn("web/experiments/modules")) {
    const contents = `import { serve } from "./web/runtime/serve.ts";
      import { startEngine } from "./web/experiments/modules/${name}.ts";
      serve(startEngine);`;
    const { outputFiles } = await build({
      ...COMMON,
      stdin: { contents, resolveDir: root },
      plugins: [selfContainedGlue],
      write: false,
    });
    const wasm = name === "plain" ? new Uint8Array() : readFileSync(join(root, `build/wasm/${name}.wasm`));
    sources[`optlab:packed/${name}`] =
      `export const wasm = ${pack(wasm)}, worker = ${JSON.stringify(outputFiles[0]?.text)};`;
  }
  return sources;
}

/** What an entry needs to `import { open }`. */
export async function modulePlugins() {
  const packed = await packModules();
  const entries = namesIn("web/experiments/modules").map(
    (name) =>
      `"${name}": { packed: () => import("optlab:packed/${name}"), engine: () => import("./web/experiments/modules/${name}.ts") }`,
  );
  // Each data script is named outright, so that a user's bundler can find it.
  const data = readdirSync(join(dist, "site/data"), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".js"))
    .map((file) => `"${file.slice(0, -3)}": () => import("../site/data/${file}")`);
  return [
    externalData,
    generated({
      ...packed,
      "optlab:modules": `export const modules = { ${entries.join(",")} }, data = { ${data.join(",")} };`,
    }),
    selfContainedGlue,
  ];
}

/** @param {Plugin[]} plugins @param {{ name: string, module: string }[]} experiments */
export async function buildScripts(plugins, experiments) {
  const { scripts, manifest } = await buildChunks(plugins);
  const widgets = Object.fromEntries(experiments.map(({ name, module }) => [name, module]));
  const source = `export const manifest = ${JSON.stringify(manifest)}, widgets = ${JSON.stringify(widgets)};`;
  const { outputFiles } = await build({
    ...COMMON,
    entryPoints: ["web/entries/loader.ts"],
    plugins: [generated({ "optlab:chunks": source })],
    write: false,
  });
  const loader = outputFiles[0]?.text ?? "";
  write(join(dist, "site/optlab.js"), loader);
  write(join(dist, "optlab.js"), scripts.join("") + loader);
  return manifest;
}

/** @param {Plugin[]} plugins */
export async function buildModule(plugins) {
  const entryPoints = ["web/entries/index.ts", "web/entries/cli.ts"];
  await build({
    ...COMMON,
    minify: false,
    entryPoints,
    plugins,
    platform: "node",
    mainFields: ["module", "main"],
    format: "esm",
    splitting: true,
    outdir: "dist/module",
  });
  chmodSync(join(dist, "module/cli.js"), 0o755);
}

/** The pages' own scripts and styles, with their fonts. */
export async function buildSiteAssets() {
  await build({
    ...COMMON,
    entryPoints: {
      "assets/site": "web/site/client/site.ts",
      "search/search": "web/site/client/search.ts",
      "embed/embed": "web/embed/embed.ts",
      "widgets/gallery": "web/site/client/gallery.ts",
      "teaching/teaching": "web/site/client/teaching.ts",
      "teaching/sheet/sheet": "web/site/client/sheet.ts",
      "teaching/marking/marking": "web/site/client/marking.ts",
    },
    outdir: "dist/site",
  });
  await build({
    ...COMMON,
    entryPoints: ["web/site/styles/site.css"],
    loader: { ".woff2": "file" },
    plugins: [woff2Only],
    assetNames: "fonts/[name]",
    outdir: "dist/site/assets",
  });
}

/** Bundles the site generator for Node, and loads it. @param {Plugin[]} plugins */
export async function loadSiteGenerator(plugins) {
  const outfile = join(root, "build/site/generate.mjs");
  await build({
    ...COMMON,
    minify: false,
    entryPoints: ["web/site/generate.ts"],
    plugins,
    platform: "node",
    format: "esm",
    external: ["katex", "markdown-it", "highlight.js"],
    outfile,
  });
  /** @type {unknown} */
  const generator = await import(outfile);
  return /** @type {typeof import("../../web/site/generate.ts")} */ (generator);
}
