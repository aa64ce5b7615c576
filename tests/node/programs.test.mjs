import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { finish, open } from "../conformance/shipped.mjs";
import { assertClose } from "./close.mjs";

const LP =
  "\\ café\nMaximize\n obj: 5 x + 8 y\nSubject To\n c1: x + y <= 6\n c2: 5 x + 9 y <= 45\nGeneral\n x y\nEnd\n";

function runOnFile(name, bytes, ...options) {
  const file = join(mkdtempSync(join(tmpdir(), "optlab-")), "model.txt");
  writeFileSync(file, bytes);
  return spawnSync(process.execPath, ["dist/module/cli.js", "run", name, "--file", file, ...options], {
    encoding: "utf8",
  });
}

test("--file reads a model however it was saved, and an integer model is not passed off as its relaxation", () => {
  const saved = [
    LP,
    `\uFEFF${LP.replaceAll("\n", "\r\n")}`,
    Buffer.from(`\uFEFF${LP}`, "utf16le"),
    Buffer.from(LP, "latin1"),
  ];
  for (const [k, bytes] of saved.entries()) {
    const { objective, solution } = JSON.parse(
      runOnFile(k % 2 ? "linear-program" : "branch-and-bound", bytes).stdout,
    );
    assert.deepEqual([objective, solution], [40, [0, 5]]);
  }
  assert.equal(JSON.parse(runOnFile("linear-program", LP, "--relax").stdout).objective, 41.25);
});

test("a file that cannot be used gives its reason and exit status 2", () => {
  for (const [name, bytes, reason] of [
    ["linear-program", LP.replace("<= 6", "<= six +"), /Line 6/],
    ["linear-program", LP.replace("End\n", ""), /cut short/],
    ["linear-program", Buffer.from(LP.replaceAll("x", "é").replace("Maéimize", "Max"), "latin1"), /UTF-8/],
    ["linear-program", Buffer.from([0x1f, 0x8b, 8, 0]), /compressed/],
    ["softmax", LP, /does not read files/],
  ]) {
    const { status, stderr } = runOnFile(name, bytes);
    assert.equal(status, 2);
    assert.match(stderr, reason);
  }
});

test("the simplex method goes a pivot a step, and takes a student's pivots", async () => {
  const run = await open("linear-program", { pivots: "a" });
  assert.deepEqual((await run.step()).solution, [600, 0]);
  assert.equal((await run.step()).status, "optimal");
  run.close();
  await assert.rejects(open("linear-program", { pivots: "b, b" }), /cannot enter at pivot 2/);
});

test("at a limit, branch and bound has the optimum between its incumbent and its bound", async () => {
  for (let nodes = 1; nodes < 19; nodes++) {
    const { status, objective = 0, bound } = await finish("branch-and-bound", { preset: "limit", nodes });
    assert.equal(status, "node-limit");
    assert.ok(objective <= 43 && bound >= 43);
  }
  const odd = `min y; ${Array.from({ length: 41 }, (_, j) => `2x${j}`).join("+")} + y = 41; binary ${Array.from({ length: 41 }, (_, j) => `x${j}`)}`;
  const { status, bound } = await finish("branch-and-bound", { model: odd, seconds: 0.05 });
  assert.deepEqual([status, bound], ["time-limit", 0]);
});

test("Engel's quantiles are the published ones", async () => {
  const fits = await Promise.all(
    [0.1, 0.5, 0.9].map((tau) => finish("quantile-regression", { data: "engel", tau })),
  );
  const rounded = fits.flatMap(({ solution: [intercept, slope] }) => [
    intercept.toFixed(5),
    slope.toFixed(7),
  ]);
  assert.equal(rounded.join(" "), "110.14157 0.4017658 81.48225 0.5601806 67.35087 0.6862995");
});

test("the lasso on the diabetes data lets features in as Efron and others report", async () => {
  const { path, features } = await finish("lasso", {});
  const order = new Set(path.lasso.flatMap((row) => features.filter((_, j) => row[j] !== 0)));
  assert.deepEqual([...order].slice(0, 6), ["bmi", "s5", "bp", "s3", "sex", "s6"]);
});

test("the grid world is the reference's, and a row that does not sum to 1 is named", async () => {
  const { exact, policy } = await finish("mdp", { preset: "grid" });
  assertClose(exact.slice(0, 4), [0.722940276684, 0.834884798321, 0.942443008737, 0], 1e-10);
  assert.deepEqual(policy, [1, 1, 1, 0, 0, 0, 0, 0, 3, 0, 3]);
  const model = { states: "dry, wet", actions: "wait", rewards: "1, 0", transitions: "0.5, 0.5; 0.2, 0.7" };
  await assert.rejects(open("mdp", model), /“wait” in “wet” \(0\.9\)/);
});

test("a big-M that binds is reported", async () => {
  assert.equal((await finish("best-subset", { preset: "absolute" })).bigMBinds, false);
  assert.match((await finish("best-subset", { preset: "small-m" })).message, /binds for x1, x2/);
});
