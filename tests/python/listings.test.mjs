// Runs each lesson's Python listings, and compares the numbers that each prints with our solver's.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { open } from "optlab";
import { listingsIn } from "../../build/site/generate.mjs";
import { compare } from "../conformance/compare.mjs";

const lessons = readdirSync("lessons").filter((name) => name.endsWith(".md"));
const listings = lessons.flatMap((name) => listingsIn(readFileSync(`lessons/${name}`, "utf8")));

test("every Python file is in a lesson", () => {
  assert.deepEqual(listings.map(({ file }) => file).sort(), readdirSync("lessons/python").sort());
});

for (const { file, experiment, settings, path } of listings) {
  test(`${file} agrees with ${experiment}`, async () => {
    const printed = execFileSync(process.env.OPTLAB_PYTHON, [`lessons/python/${file}`], {
      encoding: "utf8",
      env: { ...process.env, JAX_ENABLE_X64: "1" },
    });
    const theirs = printed.match(/-?\d+\.?\d*(e[+-]?\d+)?/g).map(Number);
    const run = await open(experiment, settings);
    const ours = path.split(".").reduce((at, key) => at[key], await run.finish());
    run.close();
    // A listing that draws its own random numbers prints "about", and is held to its last digit.
    const decimals = /^about -?\d+\.(\d+)/.exec(printed)?.[1].length ?? 6;
    compare([ours].flat(2), theirs, 10 ** -decimals);
  });
}
