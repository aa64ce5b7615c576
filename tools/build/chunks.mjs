import { basename, join } from "node:path";
import { build, transform } from "esbuild";
import { digest } from "../shell.mjs";
import { COMMON, dist, filed, namesIn, write } from "./common.mjs";
import { cssAsText } from "./plugins.mjs";

/** esbuild escapes all other non-ASCII text, so without tagged templates a page's encoding does not matter. */
const ASCII = { supported: { "template-literal": false } };

/** V8 then compiles a script's functions in the background as it loads, and not one by one on the main thread. */
const COMPILE_HINT = "//# allFunctionsCalledOnLoad\n";

/** Splits the views and modules into classic scripts; see web/runtime/chunks.ts. @param {import("esbuild").Plugin[]} plugins */
export async function buildChunks(plugins) {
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
  const sharedFile = `shared-${digest(shared).slice(0, 8)}.js`;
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
