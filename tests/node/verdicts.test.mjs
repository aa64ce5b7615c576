// Verdicts at the edges: poles, kinks, underflow, rounding, and odd units. Each is worked by hand.
import assert from "node:assert/strict";
import { test } from "node:test";
import { finish } from "../conformance/shipped.mjs";
import { assertClose } from "./close.mjs";

const VERDICTS = [
  [
    "projection",
    { formula: "x*y", set: "box", bounds: "0,1", start: "0.5,0.5", steps: 1000 },
    /edge of the set/,
  ],
  ["descent", { formula: "sqrt(x^2+y^2)", start: "1,1", method: "bfgs" }, /kink/],
  ["descent", { formula: "-exp(-x^2-y^2)", start: "5,5" }, /^Stalled/],
  ["descent", { formula: "1e-12(x^2+y)", start: "1,1", method: "newton" }, /^Stalled/],
  ["descent", { formula: "exp(-x)+y^2", start: "60,1", method: "newton" }, /^Stalled/],
  ["descent", { formula: "x^6+y^2", start: "1,1", method: "newton", steps: 200 }, /^Converged.*flat point/],
  ["quadratic-form", { a11: 1, a12: 0, a21: 0, a22: -1e-9 }, /is indefinite/],
  ["surface", { formula: "1e-9(x^2+y^2)", point: "0,0" }, /positive definite.*local minimum/],
  ["surface", { formula: "exp(-x^2-y^2)", point: "4,4" }, /is indefinite/],
  ["surface", { formula: "sin(x)+sin(y)", point: "pi,pi" }, /Hessian is zero/],
  ["taylor", { formula: "log(abs(x^2-2))" }, /found 1 critical point in/],
  ["taylor", { formula: "abs(x^2-2)^0.5", interval: "-3,3" }, /found 3 critical points/],
  ["taylor", { formula: "tanh(x)", interval: "-20,20" }, /found 0 critical points in the interval\./],
  ["taylor", { formula: "exp(-x^2)", interval: "-30,30" }, /found 1 critical point in the interval\./],
  ["taylor", { formula: "atan(x)+atan(1/x)", point: 1 }, /is level\. .* 0 critical points.*level stretch/],
  [
    "taylor",
    { formula: "1e-15 x^2", point: 1 },
    /rises and curves up\. .* 1 critical point in the interval\./,
  ],
  ["taylor", { formula: "x+sin(x)", point: "pi", interval: "0,6" }, /is level\./],
  ["taylor", { formula: "sin(x)", point: "pi/2" }, /is level and curves down/],
  ["convex-function", { formula: "sqrt(abs(x))+10x^2", interval: "-3,3" }, /not convex/i],
  ["convex-set", { shape: "box", other: "box", combine: "union" }, /The set is convex\./],
  ["duality", { model: "max 0.1x - 0.3y; a: x - 3y <= 0; b: y >= 0.7" }, /With no gap/],
  ["duality", { model: "max x + 1e10; a: x <= 5", point: 0, prices: 1 }, /The gap is 5\./],
  [
    "least-squares",
    { formula: "exp(x)", points: 2, degree: 3, scaling: true, rate: "auto", steps: 5000 },
    /fits as well as the closed/,
  ],
];

for (const [name, params, verdict] of VERDICTS) {
  test(`${name} on ${JSON.stringify(params)}`, async () =>
    assert.match((await finish(name, params)).message, verdict));
}

test("a small gradient is not stationary because of its units", async () => {
  const checked = async (formula) =>
    await finish("kkt", { formula, constraints: "x^2+y^2<=2", point: "0,0" });
  assert.equal((await checked("1e-9(x+y)")).atPoint.isStationary, false);
  assert.equal((await checked("1e-9(x^2+y^2)")).atPoint.isStationary, true);
});

test("one state's huge reward hides no small gain in another", async () => {
  const { solution } = await finish("mdp", {
    states: "a,b,c",
    actions: "p,q",
    rewards: "0,0.001,1e9",
    transitions: "1,0,0; 0,1,0; 0,0,1; 0,1,0; 0,1,0; 0,0,1",
    discount: 0.95,
    method: "policy",
  });
  assertClose(solution[0], 0.001 / 0.05, 1e-12);
});

test("a category called average is data, and a row of averages is not", async () => {
  const rowsIn = async (table) => (await finish("least-squares", { table })).points;
  assert.equal(await rowsIn("x,grade,y\n1,good,2\n2,fair,4\n3,poor,6\n4,good,8\n5,average,30"), 5);
  assert.equal(await rowsIn("grade,x,y\ngood,1,2\naverage,2,4\npoor,3,6\ngood,4,8\naverage,5,30"), 5);
  assert.equal(await rowsIn("name,x,y\na,1,2\nb,2,4\nc,3,7\nAverage,2,4.33"), 3);
});

test("a first rating with a sign or no leading digit is no heading", async () => {
  for (const first of ["-1", ".5"]) {
    const { ratings } = await finish("recommender", {
      ratings: `ann,Up,${first}\nann,Jaws,2\nbob,Up,3\nbob,Jaws,1`,
    });
    assert.equal(ratings, 4);
  }
});

test("kkt's path ends where a fading slope does", async () => {
  const { solution, path } = await finish("kkt", { formula: "exp(x)+y^2", constraints: "x>=-80" });
  assertClose(
    [solution, path.at(-1)],
    [
      [-80, 0],
      [-80, 0],
    ],
    1e-8,
  );
});

test("kkt counts the variables however they are typed", async () => {
  for (const formula of ["x^2 + y^2 + zy + (z - 3)^2", "x₁² + x₂² + x₃x₂ + (x₃ - 3)²"])
    assertClose((await finish("kkt", { formula, constraints: "" })).solution, [0, -2, 4], 1e-7);
});

test("what is said fits the model", async () => {
  assert.match((await finish("logistic-regression", {})).message, /the global minimum/);
  assert.equal((await finish("likelihood", { heads: 12, tails: 0 })).standardError, undefined);
  // The relaxation has 41.25, and every whole point a whole objective.
  assert.match(
    (await finish("branch-and-bound", { nodes: 1 })).message,
    /above 41\.25, which for a whole point means 41\./,
  );
  const halves = { model: "max 0.5x + 0.5y; 2x + 2y <= 7; int x, y", nodes: 1 };
  assert.match((await finish("branch-and-bound", halves)).message, /none can be above 1\.75\./);
});

test("a kept exact plan is the best for whatever is asked next", async () => {
  const clouds = { kind: "clouds", sources: "0,0; 0,1", sinks: "1,0; 3,1", steps: 0 };
  const costOf = async (params) => (await finish("transport", { ...clouds, ...params })).exact.cost;
  for (const [params, cost] of [
    [{}, (1 + 9) / 2],
    [{ shift: "1,2" }, (4 + 8) / 2],
    [{ sinks: "0,1; 0,0" }, 0],
    [{ cost: "distance" }, (1 + 3) / 2],
    [
      { cost: "distance", shift: "0,9" },
      Math.min(Math.hypot(1, 9) + Math.hypot(3, 9), Math.hypot(3, 8) + Math.hypot(1, 10)) / 2,
    ],
    [{ cost: "distance", shift: "1,-1" }, Math.min(1 + Math.hypot(2, 1), Math.hypot(2, 2)) / 2],
  ])
    assertClose(await costOf(params), cost, 1e-12);
});
