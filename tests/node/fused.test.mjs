// The plain kernels are checked against independent answers natively. These hold the fused ones to them.
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { open } from "optlab";
import { assertClose } from "./close.mjs";

const WITHOUT_RELAXED_SIMD = "--import=data:text/javascript,WebAssembly.validate=()=>false";

for (const [name, params, numbersOf] of [
  [
    "mlp",
    { width: 331, batch: 79, activation: "tanh", method: "gd", rate: 0.01, steps: 5 },
    ({ curve }) => curve.y,
  ],
  ["transport", { kind: "clouds", points: 601, epsilon: 0.05, tolerance: 0, steps: 41 }, ({ logV }) => logV],
]) {
  test(`a large ${name} is the same, to rounding, in a browser with no relaxed SIMD`, async () => {
    const options = Object.entries(params).map(([key, value]) => `--${key}=${value}`);
    const command = [WITHOUT_RELAXED_SIMD, "dist/module/cli.js", "run", name, ...options];
    const plain = JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" }));
    const run = await open(name, params);
    assertClose(numbersOf(await run.finish()), numbersOf(plain), 2e-5);
    run.close();
  });
}
