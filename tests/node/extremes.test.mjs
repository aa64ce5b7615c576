import assert from "node:assert/strict";
import { test } from "node:test";
import { InputError, open } from "optlab";
import { experiments } from "../../build/site/generate.mjs";
import { dice } from "./dice.mjs";

const NUMBERS = [
  "0",
  "-0",
  "-1",
  "1",
  "2",
  "1e-300",
  "1e6",
  "1e15",
  "1e400",
  "NaN",
  "pi/0",
  "0,0",
  "-1e6,1e6",
  "1,1.000001",
  "0,0;0,0",
  "1,1,1;1,1,0",
];
const FORMULAS = [
  "x",
  "1/x",
  "exp(x^2)",
  "log(x)",
  "1e308*x*x",
  "x^x",
  "(".repeat(300),
  "x+".repeat(15000),
  "min 0",
  "max x;x>=1e30",
  "y~x^b",
];
const TEXTS = [
  "",
  " ",
  ",",
  "\0",
  "\ud800",
  "<b>",
  "__proto__",
  "a,y\n1,0\n1,1\n",
  "a,b,y\n1e99,0,1\n-1e99,0,0\n1e-300,0,1\n",
  "a,b,y\n1,2,0\n2,4,0\n3,6,0\n",
];
/** These take seconds to open, so they are made small. */
const LIGHT = {
  cnn: { batch: 2 },
  "digit-generator": { width: 8, particles: 2, weights: "random" },
  recommender: { preset: "toy" },
  posterior: { rows: 300, particles: 10 },
  sgd: { points: 100 },
};
/** A range may be endless, and a history has gaps until there is something to record. */
const MAY_BE_ENDLESS = /Ranges$|Intervals$|^history$|^tree$/;

function endlessIn(value, path) {
  if (typeof value === "number") return Number.isFinite(value) ? undefined : path;
  if (typeof value !== "object" || !value) return undefined;
  for (const [key, part] of Object.entries(value)) {
    const found = !MAY_BE_ENDLESS.test(key) && endlessIn(part, `${path}.${key}`);
    if (found) return found;
  }
}

for (const { name, parameters } of experiments) {
  test(`${name} meets extreme and malformed values with a finite result or a refusal`, async () => {
    const { pick, list } = dice(name.length);
    const texts = [...NUMBERS, ...FORMULAS, ...TEXTS];
    const keys = Object.keys(parameters);
    const alone = keys.flatMap((key) => texts.map((text) => ({ [key]: text })));
    const choiceFor = (key) =>
      pick(parameters[key].choices ? Object.keys(parameters[key].choices) : NUMBERS.slice(0, 6));
    const together = list(40, () =>
      Object.fromEntries(list(3, () => pick(keys)).map((key) => [key, choiceFor(key)])),
    );
    const faults = [];
    for (const params of [...alone, ...together]) {
      if (params.particles === "1e6" || params.backend === "webgpu") continue;
      try {
        const run = await open(name, { ...LIGHT[name], ...params });
        const result = await run.step(name in LIGHT ? 2 : 30);
        run.close();
        const fault =
          !result.message || /\b(NaN|nan|undefined\.$)\b/.test(result.message)
            ? result.message
            : endlessIn(result, "");
        if (fault !== undefined) faults.push(`${JSON.stringify(params).slice(0, 80)}: ${fault}`);
      } catch (error) {
        if (!(error instanceof InputError)) faults.push(`${JSON.stringify(params).slice(0, 80)}: ${error}`);
      }
    }
    assert.deepEqual(faults, []);
  });
}
