// Turns web/ and the wasm modules into dist/: chunks and their loader, the one-file script, and the ES module.
import { createHash } from "node:crypto";
import { chmodSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { build, transform } from "esbuild";
import { root } from "../shell.mjs";

/** @typedef {import("esbuild").Plugin} Plugin */

const dist = join(root, "dist");

/** @satisfies {import("esbuild").BuildOptions} */
const COMMON = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  target: "es2022",
  legalComments: "eof",
  loader: { ".csv": "text" },
};

/** esbuild escapes all other non-ASCII text, so without tagged templates a page's encoding does not matter. */
const ASCII = { supported: { "template-literal": false } };

/** V8 then compiles a script's functions in the background as it loads, and not one by one on the main thread. */
const COMPILE_HINT = "//# allFunctionsCalledOnLoad\n";

/** @param {string} folder */
const namesIn = (folder) =>
  readdirSync(join(root, folder), { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => basename(name, ".ts"));

/** @param {Uint8Array} bytes */
const pack = (bytes) => JSON.stringify(gzipSync(bytes, { level: 9 }).toString("base64"));

/** @param {string} path @param {string} text */
function write(path, text) {
  mkdirSync(join(path, ".."), { recursive: true });
  writeFileSync(path, text);
}

/** Serves `optlab:NAME` imports. @param {Record<string, string>} sources @returns {Plugin} */
function generated(sources) {
  return {
    name: "generated",
    setup(bundler) {
      bundler.onResolve({ filter: /^optlab:/ }, ({ path }) => ({ path, namespace: "generated" }));
      bundler.onLoad({ filter: /./, namespace: "generated" }, ({ path }) => ({
        contents: sources[path] ?? "",
        resolveDir: root,
      }));
    },
  };
}

/** @type {Plugin} */
const cssAsText = {
  name: "css-as-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => ({
      contents: (await transform(readFileSync(path), { loader: "css", minify: true })).code,
      loader: "text",
    }));
  },
};

/** Emscripten's glue names its .wasm file, which is never fetched, and which users' bundlers would look for. @type {Plugin} */
const selfContainedGlue = {
  name: "self-contained-glue",
  setup(bundler) {
    bundler.onLoad({ filter: /build\/wasm\/[^/]+\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(
        /new URL\("[^"]+\.wasm",import\.meta\.url\)\.href|import\.meta\.url/g,
        '""',
      ),
    }));
  },
};

/** @type {Plugin} */
const externalData = {
  name: "external-data",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\.\/site\/data\// }, ({ path }) => ({ path, external: true }));
  },
};

/** KaTeX offers each font in two older formats as well. @type {Plugin} */
const woff2Only = {
  name: "woff2-only",
  setup(bundler) {
    bundler.onLoad({ filter: /katex\.css$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/,\s*url\([^)]*\.(woff|ttf)"?\) format\([^)]*\)/g, ""),
      loader: "css",
    }));
  },
};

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

/** Splits the views and modules into classic scripts; see web/runtime/chunks.ts. @param {Plugin[]} plugins */
async function buildChunks(plugins) {
  const entries = [
    { key: "exercise", in: "web/ui/exercise.ts", out: "exercise" },
    ...namesIn("web/widgets").map((name) => ({
      key: `widget/${name}`,
      in: `web/widgets/${name}.ts`,
      out: name,
    })),
    ...namesIn("web/experiments/modules").map((name) => ({
      key: `module/${name}`,
      in: `optlab:packed/${name}`,
      out: `${name}-module`,
    })),
  ];
  const { outputFiles, metafile } = await build({
    ...COMMON,
    ...ASCII,
    entryPoints: entries.map((entry) => ({ in: entry.in, out: entry.out })),
    plugins: [...plugins, cssAsText],
    format: "esm",
    splitting: true,
    entryNames: "[name]-[hash]",
    chunkNames: "shared-[hash]",
    outdir: "chunks",
    metafile: true,
    write: false,
  });

  /** @param {string} file @param {string} code */
  const filed = (file, code) => `(globalThis.optlabChunks??={})["${file}"]=(require,module)=>{${code}};\n`;
  /** @type {Map<string, string>} */
  const scripts = new Map();
  /** @type {Map<string, string>} */
  const pieces = new Map();
  for (const { path, text } of outputFiles) {
    const { code } = await transform(text, {
      format: "cjs",
      minify: true,
      legalComments: "inline",
      ...ASCII,
    });
    const file = basename(path);
    (file.startsWith("shared-") ? pieces : scripts).set(file, filed(file, code));
  }
  // A piece that few entries use is copied into each, so that the others need not load it.
  let shared = "";
  for (const [piece, code] of pieces) {
    const users = [...scripts.keys()].filter((file) =>
      metafile.outputs[`chunks/${file}`]?.imports.some(({ path }) => path.endsWith(piece)),
    );
    if (users.length > 2) shared += code;
    else for (const file of users) scripts.set(file, code + (scripts.get(file) ?? ""));
  }
  // The other pieces are many and small, so they travel as one file.
  const sharedFile = `shared-${createHash("sha256").update(shared).digest("hex").slice(0, 8)}.js`;
  scripts.set(sharedFile, shared + filed(sharedFile, ""));
  for (const [file, script] of scripts) write(join(dist, "site/chunks", file), COMPILE_HINT + script);

  /** @type {Record<string, string[]>} */
  const manifest = {};
  for (const [file, { entryPoint, imports }] of Object.entries(metafile.outputs)) {
    const entry = entries.find((candidate) => entryPoint?.replace("generated:", "") === candidate.in);
    if (entry) manifest[entry.key] = [basename(file), ...(imports.length > 0 ? [sharedFile] : [])];
  }
  return { scripts: [...scripts.values()], manifest };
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
