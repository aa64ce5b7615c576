import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { casesIn } from "../conformance/cases.mjs";

/** How many cases each reference file has. */
const CASES = {
  expressions: 63,
  descent: 34,
  mle: 6,
  projections: 26,
  logistic_regression: 5,
  least_squares: 8,
  langevin: 7,
  svgd: 3,
  optimal_transport: 6,
  variational_inference: 7,
  linear_programs: 25,
  integer_programs: 11,
  kkt: 12,
  lasso: 5,
  quantile_regression: 3,
  softmax: 7,
  svm: 8,
  water_filling: 6,
  best_subset: 3,
  mdp: 7,
  networks: 5,
  matrix_factorization: 5,
};

for (const [topic, count] of Object.entries(CASES)) {
  test(`${topic}.json passes through the shipped wasm`, async () => {
    const cases = casesIn(`tests/reference/${topic}.json`);
    assert.equal(cases.length, count);
    for (const { name, check } of cases) await assert.doesNotReject(check, name);
  });
}

test("a wrong value and an unknown case both fail", () => {
  const folder = mkdtempSync(join(tmpdir(), "optlab-"));
  const file = JSON.parse(readFileSync("tests/reference/expressions.json", "utf8"));
  file.cases = file.cases.slice(0, 3);
  file.cases[1].expected.hessian[0][0] += 1e-7;
  writeFileSync(join(folder, "a.json"), JSON.stringify(file));
  writeFileSync(join(folder, "b.json"), JSON.stringify({ ...file, topic: "astrology" }));
  const run = (...args) =>
    spawnSync(process.execPath, ["tests/conformance/main.mjs", folder, ...args], { encoding: "utf8" });

  const all = run();
  assert.equal(all.status, 1);
  assert.ok(all.stdout.endsWith("\n2 passed, 4 failed\n"));
  assert.equal(run("--only", "expressions/random").status, 0);
  assert.equal(run("--only", "nothing-has-this-name").status, 2);
});
