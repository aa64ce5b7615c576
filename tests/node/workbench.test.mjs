import assert from "node:assert/strict";
import { test } from "node:test";
import { finish } from "../conformance/shipped.mjs";
import { assertClose } from "./close.mjs";
import { dice } from "./dice.mjs";
import { PROBLEMS } from "./workbench-problems.mjs";

for (const [params, kind, isGlobal, solution] of PROBLEMS) {
  test(`${params.model} is ${kind}`, async () => {
    const result = await finish("workbench", params);
    assert.deepEqual(
      [result.kind, result.status, result.isGlobal],
      [kind, isGlobal ? "optimal" : "converged", isGlobal],
    );
    assertClose(result.solution, solution, 1e-6);
    for (const { quantity, value } of result.checks)
      if (/gap|violation|gradient|slack|offset/.test(quantity)) assert.ok(value < 1e-5, quantity);
  });
}

test("a problem with no optimum is not called solved", async () => {
  for (const [model, status, start] of [
    ["max x + y; x - y <= 1", "unbounded"],
    ["min x^2 + y; x + y <= 1", "unbounded"],
    ["min x^2; x >= 2; x <= 1", "infeasible"],
    ["min x + y; x^2 + y^2 <= 1; x + y >= 2", "infeasible"],
    ["min x^3 - 3x", "unbounded"],
    ["min exp(x)", "stalled"],
    ["min log(1 + exp(-x))", "stalled"],
    ["min exp(-x^2)", "stalled"],
    ["min 1e-9x + y^2; x <= 1", "stalled"],
    ["min 1e-11x + (y - 5)^2", "stalled"],
    ["max 1e-13x - y^4; y >= 1", "unbounded"],
    ["min exp(x); x <= 5", "no-optimum"],
    ["min exp(x) + y; y >= 0", "no-optimum"],
    ["max sigmoid(x); x >= 0", "no-optimum"],
    ["min exp(-x); y >= x^2", "no-optimum"],
    ["min y; y >= exp(-x)", "no-optimum"],
    ["min t; t >= log(1 + exp(-x))", "no-optimum"],
    ["max exp(x)/(1 + exp(x)); x >= 0", "no-optimum"],
    ["min 1/x; y >= x^2; x >= 1", "no-optimum"],
    ["min 1/sqrt(x); y >= x^3; x >= 1", "no-optimum"],
    ["min 1/x^0.1; y >= x^2; x >= 1", "no-optimum"],
    ["max log(x); y >= x^2; x >= 1", "unbounded"],
    ["max x; y >= x^2", "unbounded"],
    ["min 1e6x + 1e-4y; x^2 <= 1", "unbounded"],
    ["min x^4 + 1e-13y; x >= 0", "unbounded"],
    ["min x^3", "stalled", "1"],
    ["min x^2 - y^2", "stalled", "1,0"],
    ["min x - log(x)", "diverged", "-1"],
  ]) {
    const result = await finish("workbench", { model, start });
    assert.deepEqual([result.status, result.isGlobal], [status, undefined], model);
  }
});

test("on a box, a sum of monotone terms is least at the corner that they point to", async () => {
  const { pick } = dice(7);
  const rising = ["exp(#)", "tanh(#)", "atan(#)", "sigmoid(#)", "log(1 + exp(#))", "#"];
  for (let trial = 0; trial < 40; trial++) {
    const parts = ["x", "y"].map((name) => ({ name, sign: pick([1, -1]), reach: pick([1, 30, 300]) }));
    const terms = parts.map(({ name, sign }, k) =>
      pick(rising.slice(0, 5 + k)).replace("#", `(${sign}*${name})`),
    );
    const model = `min ${terms.join(" + ")}; ${parts.map(({ name, reach }) => `${-reach} <= ${name} <= ${reach}`).join("; ")}`;
    const { status, solution } = await finish("workbench", { model });
    assert.match(status, /optimal|converged/, model);
    assert.ok(
      parts.every(({ sign, reach }, k) => Math.abs(solution[k] + sign * reach) < 1e-5),
      `${model}: ${solution}`,
    );
  }
});

test("a huge variable outside the objective does not make it unbounded", async () => {
  for (const model of ["max x; y >= x^2; x <= 1e6", "min (x - 1e6)^2; y >= x^2"]) {
    const { status, solution } = await finish("workbench", { model });
    assert.match(status, /optimal|converged/, model);
    assertClose(solution[0], 1e6, 1e-3);
  }
});

test("a minimum is not lost for a fading slope beyond a hump", async () => {
  const { status, solution } = await finish("workbench", {
    model: "min (4000x - 1)^2 exp(-4000x); x >= 0",
    start: "0.0002",
  });
  assert.equal(status, "converged");
  assertClose(solution, [1 / 4000], 1e-9);
});

test("a fit that only improves as its parameters grow has no optimum", async () => {
  const statusOf = async (model, ys, start) => {
    const table = `x,y\n${ys.map((y, x) => `${x},${y}`).join("\n")}`;
    return (await finish("workbench", { model, table, start })).status;
  };
  for (const model of ["y ~ sigmoid(a + b*x)", "y ~ c/(1 + exp(-b*(x - m)))"]) {
    assert.equal(await statusOf(model, [0, 0, 0, 0, 1, 1, 1, 1]), "no-optimum", model);
  }
  assert.equal(await statusOf("y ~ sigmoid(a + b*x)", [0, 0, 0, 1, 0, 1, 1, 1]), "converged");
  assert.equal(await statusOf("y ~ sigmoid(a + b*x)", [0, 0, 1, 1], "-150,100"), "no-optimum");
  assert.equal(await statusOf("y ~ sigmoid(a + b*x)", [0, 0, 1, 1], "-3000,2000"), "stalled");
  assert.equal(await statusOf("y ~ a*exp(-b*x)", [5, 0, 0, 0]), "no-optimum");
  assert.equal(await statusOf("y ~ a*exp(-b*x)", [8, 4, 2, 1]), "converged");
});

test("a small Greek letter is a name of its own", async () => {
  const solved = await finish("workbench", { model: "min (α - 1)² + (αβ₀ - 2)² + (µ - 3)²" });
  assert.deepEqual(solved.variables, ["α", "β0", "μ"]);
  assertClose(solved.solution, [1, 2, 3], 1e-7);
  for (const column of ["x", "λ", "λmax", "λ₁", "µ", "µg"]) {
    const table = `${column},y\n0,1\n1,3\n2,5\n`;
    const fit = await finish("workbench", { model: `y ~ α + β${column}`, table });
    assert.deepEqual(fit.variables, ["α", "β"], column);
    assertClose(fit.solution, [1, 2], 1e-9);
  }
  const squared = { model: "y ~ a + b*x + c*σ²", table: "x,σ²,y\n0,1,1\n1,3,2\n2,5,4\n3,4,4\n" };
  await assert.rejects(finish("workbench", squared), /nearly the column “σ²”/);
  await assert.rejects(finish("workbench", { model: "min Σx^2" }), /“Σ” has no meaning/);
});

test("what could be read in two ways is refused", async () => {
  const table = "Time,exp\n1,2\n2,3\n3,5\n";
  for (const [params, cause] of [
    [{ model: "min (cost - 1)^2 + t^2" }, /“cost” could be one name or two/],
    [{ model: "max lnx + lny; x + y <= 10" }, /one name or two/],
    [{ model: "min xlnx" }, /one name or two/],
    [{ model: "min (x-3)^2; x <= 1 or x >= 4" }, /“or” has no meaning/],
    [{ model: "min x^2 + y^2\n2. x + y >= 2" }, /label or a coefficient/],
    [{ model: "min x1^2 + x2^2; x >= 1" }, /“x” is not in the objective/],
    [{ model: "y ~ a*x + c*g", table: "x,g,y\n1,p,2\n2,q,3\n3,r,5\n" }, /“g” does not hold numbers/],
    [{ model: "min d^2 + e" }, /Euler/],
    [{ model: "min floor(x)^2" }, /not a known function/],
    [{ model: "min x^2; int x" }, /only where all is linear/],
    [{ model: "max 3a + 2b; a + b <= 4 hours" }, /If it is a unit/],
    [{ model: "min x^2 + y^2", start: "1" }, /2 numbers, for x and y/],
    [{ model: "y ~ a + b*x" }, /needs a table/],
    [{ model: "y ~ a + b*time", table }, /nearly the column “Time”/],
    [{ model: "y ~ Time", table }, /nothing to fit/],
  ])
    await assert.rejects(finish("workbench", params), cause);
});

test("a straight line has the textbook's standard errors, and gaps count only where they are used", async () => {
  const table = "x,other,y\n1,,2\n2,,3\n3,9,5\n4,9,4\n5,9,NA\n";
  const { solution, standardErrors, objective, remark } = await finish("workbench", { table });
  assertClose([solution, objective], [1.5, 0.8, 1.8], 1e-8);
  assertClose(standardErrors, [Math.sqrt(0.9 * (1 / 4 + 6.25 / 5)), Math.sqrt(0.9 / 5)], 1e-12);
  assert.match(remark, /4 rows, leaving out 1/);
  const loose = await finish("workbench", { table, model: "y ~ a*b*x" });
  assert.equal(loose.standardErrors, undefined);
  assert.match(loose.message, /cannot tell the parameters apart/);
});

test("curves are found with no start, in any units", async () => {
  const { uniform, list } = dice(3);
  for (let trial = 0; trial < 12; trial++) {
    const [across, up] = list(2, () => 10 ** (8 * uniform() - 4));
    for (const [model, curve] of [
      ["y ~ a*(1 - exp(-b*x))", (x) => up * (1 - Math.exp((-3 * x) / across))],
      ["y ~ a/(1 + exp(b - c*x))", (x) => up / (1 + Math.exp(4 - (9 * x) / across))],
      ["y ~ a*x^b", (x) => up * (x / across) ** 1.5],
    ]) {
      const xs = list(trial === 0 ? 3000 : 20, (i) => (i === 0 ? 0 : across * uniform()));
      const { objective, status } = await finish("workbench", {
        model,
        table: `x,y\n${xs.map((x) => `${x},${curve(x)}\n`).join("")}`,
      });
      assert.ok(
        status === "converged" && objective < 1e-18 * up ** 2,
        `${model} at ${across}, ${up}: ${status}, ${objective}`,
      );
    }
  }
});
