// The bundle needs only Node, `webgpu`, dist/ and build/wasm/, so it can be copied to a host that has no toolchain.
import { build } from "esbuild";
import { root } from "../../tools/shell.mjs";

const shipped = { path: "../../../dist/module/index.js", external: true };

await build({
  absWorkingDir: root,
  entryPoints: ["tests/gpu/dawn.mjs"],
  outfile: "tests/gpu/build/dawn.mjs",
  bundle: true,
  format: "esm",
  platform: "node",
  external: ["webgpu"],
  plugins: [{ name: "shipped", setup: ({ onResolve }) => onResolve({ filter: /^optlab$/ }, () => shipped) }],
});
