// Plugins for esbuild.
import { readFileSync } from "node:fs";
import { transform } from "esbuild";
import { root } from "../shell.mjs";

/** @typedef {import("esbuild").Plugin} Plugin */

/** Serves `optlab:NAME` imports. @param {Record<string, string>} sources @returns {Plugin} */
export function generated(sources) {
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
export const cssAsText = {
  name: "css-as-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => ({
      contents: (await transform(readFileSync(path), { loader: "css", minify: true })).code,
      loader: "text",
    }));
  },
};

/** Emscripten's glue names its .wasm file, which is never fetched, and which users' bundlers would look for. @type {Plugin} */
export const selfContainedGlue = {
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
export const externalData = {
  name: "external-data",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\.\/site\/data\// }, ({ path }) => ({ path, external: true }));
  },
};

/** KaTeX offers each font in two older formats as well. @type {Plugin} */
export const woff2Only = {
  name: "woff2-only",
  setup(bundler) {
    bundler.onLoad({ filter: /katex\.css$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/,\s*url\([^)]*\.(woff|ttf)"?\) format\([^)]*\)/g, ""),
      loader: "css",
    }));
  },
};
