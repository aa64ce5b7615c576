import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { gunzipSync } from "node:zlib";
import { open } from "../../dist/module/index.js";
import { root } from "../../tools/shell.mjs";

export { open };

/** The result of a whole run. */
export async function finish(name, params) {
  const run = await open(name, params);
  const result = await run.finish();
  run.close();
  return result;
}

export const supportOf = (coefficients) => coefficients.flatMap((value, j) => (value === 0 ? [] : [j]));

/** A module's bindings, on the very bytes that the site serves. */
async function load(name) {
  const folder = join(root, "dist/site/chunks");
  const file = readdirSync(folder).find((entry) => entry.startsWith(`${name}-module-`));
  const [scope, packed] = [{}, { exports: {} }];
  runInNewContext(readFileSync(join(folder, file), "utf8"), scope);
  scope.optlabChunks[file](() => ({}), packed);
  const compiled = await WebAssembly.compile(gunzipSync(Buffer.from(packed.exports.wasm, "base64")));
  const { default: factory } = await import(`../../build/wasm/${name}.js`);
  return factory({
    locateFile: String,
    instantiateWasm: (imports, receive) => WebAssembly.instantiate(compiled, imports).then(receive),
  });
}

const loaded = {};
export const wasm = (name) => (loaded[name] ??= load(name));

/** Calls `use` with a C++ object and then frees it. Throws if it was refused. */
export function using(handle, use) {
  if (handle.refusal) throw new Error(handle.refusal);
  try {
    return use(handle);
  } finally {
    handle.delete?.();
  }
}

export function unsupported(what) {
  throw new Error(`no solver for ${what}`);
}
