// Runs the scripts that the workbench writes.
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { compare } from "../conformance/compare.mjs";
import { finish } from "../conformance/shipped.mjs";
import { PROBLEMS } from "../node/workbench-problems.mjs";

const chain = Array.from({ length: 20 }, (_, k) => `x${k} + 2x${k + 1} >= ${k * k}`);
const others = [
  { preset: "qp" },
  { preset: "smooth" },
  { preset: "curve" },
  { model: `min ${chain.map((_, k) => `x${k}`).join("+")} + 3x20; ${chain.join(";")}` },
];

for (const params of [...PROBLEMS.map(([first]) => first), ...others]) {
  test(`SciPy agrees on ${params.preset ?? params.model.slice(0, 60)}`, async () => {
    const { python, objective, solution } = await finish("workbench", params);
    const lines = execFileSync(process.env.OPTLAB_PYTHON, ["-"], { input: python, encoding: "utf8" })
      .trim()
      .split("\n");
    const [value, ...point] = lines.slice(-1 - solution.length).map((line) => Number(line.split(" ").at(-1)));
    compare(value, objective, 1e-7);
    compare(point, solution, 1e-4);
  });
}
