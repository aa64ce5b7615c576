import assert from "node:assert/strict";
import { test } from "node:test";
import { InputError, open } from "optlab";
import { experiments } from "../../build/site/generate.mjs";
import { assertClose } from "./close.mjs";

async function finish(name, params) {
  const run = await open(name, params);
  const result = await run.finish();
  run.close();
  return result;
}

test("steps add up to the finished run, for every preset that is light", async () => {
  for (const { name, presets } of experiments) {
    if (["cnn", "digit-generator", "score-field", "recommender"].includes(name)) continue;
    for (const [preset, { settings }] of Object.entries(presets)) {
      if (settings.particles > 2000 || (name === "transport" && settings.points > 200)) continue;
      const run = await open(name, { preset });
      await Promise.all([run.step(), run.step(2)]);
      // A sampler's history has a point for each time that its result was asked for.
      const comparable = (result) => (["sampler", "posterior"].includes(name) ? result.solution : result);
      assert.deepEqual(
        comparable(await run.finish()),
        comparable(await finish(name, { preset })),
        `${name} ${preset}`,
      );
      run.close();
    }
  }
});

test("step gives the result so far, stops at the limit, and refuses once closed", async () => {
  const run = await open("descent", { formula: "x^2", start: [8], rate: 0.25, steps: 3 });
  const brief = ({ status, steps, solution }) => [status, steps, solution];
  assert.deepEqual(brief(await run.step(2)), ["running", 2, [2]]);
  assert.deepEqual(brief(await run.step(100)), ["step-limit", 3, [1]]);
  await assert.rejects(run.step(-1), InputError);
  run.close();
  await assert.rejects(run.step(), /closed/);
});

test("rates race, and descent takes many variables", async () => {
  const { runs } = await finish("descent", {
    formula: "x1^2 + x2^2 + x3^2 + (x4-1)^2",
    start: "1,2,3,5",
    rate: [0.25, 0.5],
    steps: 1,
  });
  assertClose(
    runs.map(({ solution }) => solution),
    [
      [0.5, 1, 1.5, 3],
      [0, 0, 0, 1],
    ],
    0,
  );
});

test("the presets make the points that their notes claim", async () => {
  assert.match((await finish("descent", { preset: "saddle" })).message, /saddle point/);
  const [slow, best, zigzag] = (await finish("descent", { preset: "three-rates" })).runs.map(
    ({ objective }) => objective,
  );
  assert.ok(best < slow / 100 && best < zigzag / 100);
  for (const [name, preset] of [
    ["descent", "overshoot"],
    ["least-squares", "diverge"],
    ["sampler", "diverge"],
  ]) {
    assert.equal((await finish(name, { preset })).status, "diverged");
  }
  const few = await finish("least-squares", { preset: "few-points" });
  assert.equal(few.rank, 3);
  assertClose(few.descent.coefficients, few.solution, 1e-6);
  const { moments, targetMoments } = await finish("sampler", { preset: "bias" });
  assertClose(moments.radius.sd / targetMoments.radius.sd, 1.18, 0.02);
  assert.ok((await finish("sampler", { preset: "two-modes" })).moments.x.mean < -3);
});

test("taylor does not read a trend into rounding, or into a kink", async () => {
  assert.match(
    (await finish("taylor", { formula: "sin(x)", point: "pi/2" })).message,
    /is level and curves down/,
  );
  assert.match((await finish("taylor", { formula: "sin(x)", point: "pi" })).message, /falls\./);
  assert.equal((await finish("taylor", { formula: "|x| + x/2", point: 0 })).slope, undefined);
});

test("a wrong name or value is refused, and names its parameter", async () => {
  const cases = [
    { rate: "fast" },
    { rate: -1 },
    { rate: NaN },
    { rate: null },
    { rate: "0,2" },
    { steps: 2.5 },
    { steps: 1e12 },
    { steps: "1,000" },
    { start: "1;2" },
    { method: "magic" },
    { view: "1,0,0,1" },
    { ascend: "maybe" },
    { preset: "constructor" },
    { toString: 1 },
  ];
  for (const params of cases) {
    await assert.rejects(
      open("descent", params),
      (error) => error instanceof InputError && error.parameter === Object.keys(params)[0],
    );
  }
  await assert.rejects(open("descent", { method: "gd,gd", rate: "1,2,3" }), /one for each/);
});

test("runs and refusals leave no memory behind", async () => {
  const churn = async (rounds) => {
    for (let i = 0; i < rounds; i++) {
      await finish("least-squares", { steps: 300 });
      await finish("sampler", { particles: 20000, steps: 0 });
      await open("descent", { formula: `${"x+".repeat(200)}(` }).catch(() => {});
    }
  };
  const sizes = [];
  const { grow } = WebAssembly.Memory.prototype;
  await churn(5);
  WebAssembly.Memory.prototype.grow = function (pages) {
    sizes.push(pages);
    return grow.call(this, pages);
  };
  await churn(600);
  WebAssembly.Memory.prototype.grow = grow;
  assert.deepEqual(sizes, []);
});
