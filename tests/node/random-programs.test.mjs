// Seeded random LPs and MILPs, against HiGHS. Small whole coefficients make many of them degenerate.
import assert from "node:assert/strict";
import { test } from "node:test";
import loadHighs from "highs";
import { cplexModel, typedModel } from "../conformance/model-text.mjs";
import { finish } from "../conformance/shipped.mjs";
import { assertClose } from "./close.mjs";
import { dice } from "./dice.mjs";

const highs = await loadHighs();
const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
const BOUNDS = [
  [0, null],
  [0, null],
  [0, null],
  [null, null],
  [0, 1],
  [0, 5],
  [-3, 4],
  [null, 2],
  [2, 2],
];

/** One in five is too large for a tableau, and one in seven has rows in very different units. */
function randomProblem(seed, isMixed) {
  const { uniform, whole, list, pick } = dice(seed);
  const most = seed % 5 === 0 ? 18 : 6;
  const [n, m] = [whole(1, most), whole(1, most)];
  const density = pick([0.3, 0.6, 1]);
  const integer = list(n, () => isMixed && uniform() < 0.7);
  const bounds = list(n, (j) => pick(integer[j] && seed % 3 > 0 ? BOUNDS.slice(4, 7) : BOUNDS));
  const inside = bounds.map(([lower, upper]) => whole(lower ?? -2, upper ?? 3));
  const units = list(m, () => (seed % 7 === 0 ? 8 ** whole(-4, 5) : 1));
  const A = list(m, (i) => list(n, () => (uniform() < density ? whole(-5, 5) * units[i] : 0)));
  const relations = list(m, () => pick(["<=", "<=", "<=", ">=", ">=", "="]));
  const isPlanted = uniform() < 0.75;
  const room = (i) => ({ "<=": 1, ">=": -1, "=": 0 })[relations[i]] * pick([0, 0, 1, 2.5, 7]);
  const b = list(m, (i) => (isPlanted ? dot(A[i], inside) + room(i) * units[i] : whole(-8, 8) * units[i]));
  const [lower, upper] = [0, 1].map((side) => bounds.map((pair) => pair[side]));
  return {
    sense: pick(["min", "max"]),
    c: list(n, () => whole(-4, 4)),
    A,
    relations,
    b,
    lower,
    upper,
    integer,
  };
}

/** HiGHS may not tell infeasible from unbounded, so feasibility and the relaxation are asked about apart. */
function answerOfHighs(problem) {
  const solve = (changes) =>
    highs.solve(cplexModel({ ...problem, ...changes }), {
      output_flag: false,
      mip_rel_gap: 0,
      mip_feasibility_tolerance: 1e-9,
    });
  const found = solve({ integer: [] });
  if (found.Status !== "Optimal")
    return { status: solve({ c: problem.c.map(() => 0) }).Status === "Optimal" ? "unbounded" : "infeasible" };
  const whole = problem.integer.includes(true) ? solve({}) : found;
  return whole.Status === "Optimal"
    ? { status: "optimal", objective: whole.ObjectiveValue }
    : { status: "infeasible" };
}

function assertFeasible({ A, relations, b, lower, upper, integer }, x, isRay = false) {
  const scale = isRay ? 0 : 1;
  A.forEach((row, i) => {
    const excess = (dot(row, x) - scale * b[i]) / Math.max(1e-9, ...row.map(Math.abs));
    assert.ok({ "<=": excess, ">=": -excess, "=": Math.abs(excess) }[relations[i]] <= 1e-7, `row ${i}`);
  });
  x.forEach((value, j) => {
    assert.ok(lower[j] === null || value >= scale * lower[j] - 1e-8);
    assert.ok(upper[j] === null || value <= scale * upper[j] + 1e-8);
    assert.ok(isRay || !integer[j] || Number.isInteger(value));
  });
}

/** The least that weights · x can be within the bounds. */
const leastOf = (weights, { lower, upper }) =>
  weights.reduce(
    (sum, w, j) =>
      sum + (Math.abs(w) < 1e-9 ? 0 : w * (w > 0 ? (lower[j] ?? -Infinity) : (upper[j] ?? Infinity))),
    0,
  );
const combined = ({ A, c }, y) =>
  c.map((_, j) =>
    dot(
      A.map((row) => row[j]),
      y,
    ),
  );
const hasSigns = ({ relations }, y) =>
  y.every((value, i) => ({ "<=": value, ">=": -value, "=": 0 })[relations[i]] >= 0);

/** Each ending comes with a proof that owes nothing to HiGHS. */
function assertProved(problem, result) {
  const sign = problem.sense === "max" ? -1 : 1;
  if (result.status === "infeasible") {
    assert.ok(hasSigns(problem, result.certificate));
    assert.ok(leastOf(combined(problem, result.certificate), problem) > dot(result.certificate, problem.b));
    return;
  }
  assertFeasible(problem, result.solution);
  if (result.status === "unbounded") {
    assertFeasible(problem, result.ray, true);
    assert.ok(sign * dot(problem.c, result.ray) < 0);
    return;
  }
  const y = result.duals.map((dual) => -sign * dual);
  const reduced = combined(problem, y).map((value, j) => sign * problem.c[j] + value);
  assert.ok(hasSigns(problem, y));
  assertClose(
    [sign * (leastOf(reduced, problem) - dot(y, problem.b)), result.reducedCosts],
    [result.objective, ...reduced.map((value) => sign * value)],
    1e-7,
  );
}

async function census(count, isMixed, check) {
  const seen = { optimal: 0, infeasible: 0, unbounded: 0 };
  for (let seed = 1; seed <= count; seed++) {
    const problem = randomProblem(seed, isMixed);
    const expected = answerOfHighs(problem);
    const model = (seed % 2 ? typedModel : cplexModel)(problem);
    await check(problem, model, expected, seed).catch((error) =>
      assert.fail(`seed ${seed}: ${error.message}\n${model}`),
    );
    seen[expected.status]++;
  }
  for (const [status, times] of Object.entries(seen))
    assert.ok(times > count / 20, `${times} were ${status}`);
}

test("3,000 random LPs agree with HiGHS under every rule, and come with proofs", async () => {
  let degenerate = 0;
  await census(3000, false, async (problem, model, expected, seed) => {
    const result = await finish("linear-program", {
      model,
      rule: ["dantzig", "bland", "steepest"][seed % 3],
    });
    assert.equal(result.status, expected.status);
    if (result.status === "optimal") assertClose([result.objective], [expected.objective], 1e-8);
    assertProved(problem, result);
    degenerate += result.dualsAreUnique === false;
  });
  assert.ok(degenerate > 300);
});

test("1,500 random MILPs agree with HiGHS under every strategy", () =>
  census(1500, true, async (problem, model, expected, seed) => {
    const strategy =
      seed % 3 === 0
        ? {}
        : {
            order: ["auto", "best", "depth", "auto"][seed % 4],
            branching: ["fractional", "pseudocost"][(seed >> 2) % 2],
          };
    const result = await finish("branch-and-bound", { model, ...strategy });
    assert.equal(result.status, expected.status);
    if (result.solution) assertFeasible(problem, result.solution);
    if (result.status === "optimal") assertClose([result.objective], [expected.objective], 1e-7);
  }));

test("duals hold over their ranges, solutions over theirs, and a tie is a second optimum", async () => {
  for (let seed = 1; seed <= 400; seed++) {
    const problem = randomProblem(seed, false);
    const result = await finish("linear-program", { model: typedModel(problem) });
    if (result.status !== "optimal") continue;
    const [i, j] = [seed % problem.b.length, seed % problem.c.length];
    for (const side of result.rhsRanges[i].filter(Number.isFinite)) {
      const near = problem.b[i] + 0.999 * (side - problem.b[i]);
      assertClose(
        [answerOfHighs({ ...problem, b: problem.b.with(i, near) }).objective],
        [result.objective + result.duals[i] * (near - problem.b[i])],
        1e-6,
      );
    }
    for (const cost of result.costRanges[j].filter(Number.isFinite)) {
      const c = problem.c.with(j, problem.c[j] + 0.999 * (cost - problem.c[j]));
      assertClose([answerOfHighs({ ...problem, c }).objective], [dot(c, result.solution)], 1e-6);
    }
    const face = {
      ...problem,
      A: [...problem.A, problem.c],
      relations: [...problem.relations, "="],
      b: [...problem.b, result.objective],
    };
    const ends = ["min", "max"].map(
      (sense) =>
        answerOfHighs({ ...face, sense, c: problem.c.map((_, k) => Number(k === j)) }).objective ?? null,
    );
    const interval = result.solutionIntervals?.[j] ?? [result.solution[j], result.solution[j]];
    ends.forEach((end, side) =>
      end === null ? assert.ok(!Number.isFinite(interval[side])) : assertClose([interval[side]], [end], 1e-5),
    );
  }
});

test("a program and the dual that is written for it have the same optimum", async () => {
  for (let seed = 1; seed <= 400; seed++) {
    const problem = randomProblem(seed, false);
    const { primal, dual } = await finish("duality", { model: typedModel(problem) });
    const reread = await finish("linear-program", { model: dual.model });
    assert.equal(reread.status, dual.status, dual.model);
    if (primal.status === "optimal")
      assertClose([dual.objective, reread.objective], [primal.objective, primal.objective], 1e-7);
    else assert.notEqual(dual.status, "optimal");
  }
});
