// What the bundles share.
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { root } from "../shell.mjs";

export const dist = join(root, "dist");

/** @satisfies {import("esbuild").BuildOptions} */
export const COMMON = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  target: "es2022",
  legalComments: "eof",
  loader: { ".csv": "text" },
};

/** @param {string} folder */
export const namesIn = (folder) =>
  readdirSync(join(root, folder), { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => basename(name, ".ts"));

/** On large data, the best compression takes seconds and gains little. @param {Uint8Array} bytes */
export const pack = (bytes) =>
  JSON.stringify(gzipSync(bytes, { level: bytes.length < 1e6 ? 9 : 6 }).toString("base64"));

/** @param {string} path @param {string} text */
export function write(path, text) {
  mkdirSync(join(path, ".."), { recursive: true });
  writeFileSync(path, text);
}

/** A classic script that puts `code` where web/runtime/chunks.ts finds it. @param {string} file @param {string} code */
export const filed = (file, code) =>
  `(globalThis.optlabChunks??={})["${file}"]=(require,module)=>{${code}};\n`;
