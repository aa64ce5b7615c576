import assert from "node:assert/strict";
import { test } from "node:test";
import loadHighs from "highs";
import { finish, open } from "../conformance/shipped.mjs";
import { assertClose } from "./close.mjs";
import { dice } from "./dice.mjs";
import { SAMPLING_CHECKS } from "./sampling-checks.mjs";

for (const [name, check] of Object.entries(SAMPLING_CHECKS)) test(name, () => check(finish));

test("at the lesson's settings, Langevin and SVGD match the churn posterior", async () => {
  const { runs } = await finish("posterior", { preset: "race" });
  assert.ok(runs[0].distance < 4 / Math.sqrt(300));
  assert.ok(runs[1].distance < 0.03);
});

test("a race gives each run what it gets alone, however it is sliced", async () => {
  for (const name of ["sampler", "posterior"]) {
    const common = { particles: 21, steps: 30 };
    const race = await open(name, { ...common, method: "langevin,mala,svgd" });
    for (const count of [1, 4, 7]) await race.step(count);
    const { runs } = await race.finish();
    race.close();
    for (const { method, solution } of runs)
      assert.deepEqual(solution, (await finish(name, { ...common, method })).solution);
  }
});

test("a step that is too large is reported, by each method in its own way", async () => {
  const { runs } = await finish("sampler", { method: "langevin,mala,svgd", rate: "0.3,2,1000" });
  assert.deepEqual(
    runs.map(({ status }) => status),
    ["diverged", "stalled", "diverged"],
  );
  assert.match((await finish("posterior", { preset: "swing" })).message, /swing back and forth/);
  assert.equal((await finish("sampler", { method: "mala", formula: "x^2 - y" })).status, "no-optimum");
  await assert.rejects(open("sampler", { method: "svgd", particles: 16_001 }), /at most 16,000/);
  await assert.rejects(open("sampler", { method: "mala,svgd", rate: "1,2,3" }), /one for each/);
});

test("the exact plan between clouds costs what HiGHS finds", async () => {
  const highs = await loadHighs();
  const { list, whole } = dice(4);
  for (let trial = 0; trial < 40; ++trial) {
    const [sources, sinks] = list(2, () => list(whole(1, 25), () => [whole(0, 6), whole(0, 6)]));
    const terms = sources.flatMap(([x, y], i) =>
      sinks.map(([u, v], j) => `${Math.hypot(x - u, y - v)} t${i}_${j}`),
    );
    const rows = sources.map((_, i) => `${sinks.map((_, j) => `t${i}_${j}`).join(" + ")} = ${sinks.length}`);
    const columns = sinks.map(
      (_, j) => `${sources.map((_, i) => `t${i}_${j}`).join(" + ")} = ${sources.length}`,
    );
    const { ObjectiveValue } = highs.solve(
      `min\n${terms.join("\n+ ")}\nst\n${[...rows, ...columns].join("\n")}\nend`,
    );
    const { exact } = await finish("transport", {
      kind: "clouds",
      sources: sources.join(";"),
      sinks: sinks.join(";"),
      cost: "distance",
      steps: 0,
    });
    assertClose(exact.cost, ObjectiveValue / terms.length, 1e-9);
  }
});

test("Sinkhorn goes from the independent plan to the exact one, with empty bins", async () => {
  const common = { from: "2,0,1,1", to: "0,0,1,0,0,3", tolerance: 1e-12, steps: 1e6 };
  const [blurred, sharp] = [
    await finish("transport", { ...common, epsilon: 1e9 }),
    await finish("transport", { ...common, epsilon: 1e-3 }),
  ];
  assertClose(
    blurred.solution,
    [0.5, 0, 0.25, 0.25].map((p) => [0, 0, 0.25, 0, 0, 0.75].map((q) => p * q)),
    1e-8,
  );
  assertClose(sharp.solution, sharp.exact.plan, 1e-9);
  assertClose(sharp.objective, (4 + 25 + 9 + 4) / 4, 1e-8);
  await assert.rejects(open("transport", { from: "0,0" }), /from: There is no mass/);
});

test("the word mover gives GloVe's distances, to the rounding of its vectors", async () => {
  const distances = async (text, ...others) =>
    (await finish("word-mover", { text, others: others.join("\n") })).solution;
  assertClose(
    await distances(
      "obama speaks media illinois",
      "president greets press chicago",
      "apple fruit banana food",
    ),
    [5.004112, 7.200898],
    0.01,
  );
  assertClose(await distances("King, QUEEN!", "prince royalty", "apple fruit"), [4.959991, 7.60834], 0.01);
  const { words, counts, unknown, message } = await finish("word-mover", {
    text: "Thinking of zorbs, thinking of a constructor",
  });
  assert.deepEqual([words, counts, unknown], [["thinking"], [2], ["zorbs", "constructor"]]);
  assert.match(message, /“zorbs”/);
  await assert.rejects(open("word-mover", { text: "zorbs" }), /no vector for “zorbs”/);
});

test("variational inference reaches the known answers, and explains its failures", async () => {
  const { q, exact, stabilityLimit } = await finish("variational", { samples: 0, steps: 3000 });
  assertClose(
    [q.mean, q.sd, q.elbo, stabilityLimit],
    [exact.mean, 101 ** -0.5, exact.logEvidence, 2 / 101],
    1e-9,
  );
  assertClose((await finish("variational", { preset: "coin", samples: 1000 })).q.mean, 0.4013, 0.008);
  // Two heads and then a tail have the chance ∫ t²(1 − t) dt = 1/12.
  const { exact: coin, q: logit } = await finish("variational", { preset: "coin", heads: 2, tails: 1 });
  assertClose([coin.logEvidence, logit.elbo + logit.kl], [-Math.log(12), -Math.log(12)], 1e-9);
  assert.ok(logit.kl > 0 && logit.kl < 0.05);
  assertClose((await finish("variational", { preset: "two-modes" })).best.kl, -Math.log(0.6), 1e-3);
  assertClose(
    (await finish("variational", { preset: "forward" })).best.sd,
    Math.sqrt(0.25 + 16 * 0.24),
    1e-3,
  );
  assert.equal((await finish("variational", { rate: 0.02 })).status, "diverged");
  assert.match((await finish("variational", { preset: "coin", heads: 600, tails: 400 })).message, /rate/);
  const bounded = { model: "typed", formula: "-60log(x) - 40log(1-x)", start: 0.6, spread: 0.05 };
  assert.equal((await finish("variational", bounded)).status, "no-optimum");
  assert.equal(
    (await finish("variational", { model: "typed", formula: "x - log(x)", start: 2 })).status,
    "no-optimum",
  );
  await assert.rejects(open("variational", { model: "typed", formula: "x" }), /no finite integral/);
});

test("a constant in the potential does not bias MALA", async () => {
  const run = (formula) =>
    finish("sampler", { method: "mala", formula, rate: 0.5, particles: 2000, steps: 200 });
  assert.equal((await run("(x^2 + y^2 + 2e8)/2")).message, (await run("(x^2 + y^2)/2")).message);
});

test("Sinkhorn in floats takes the same steps as in doubles, at sizes that fill no vector", async () => {
  for (const [points, epsilon] of [
    [101, 0.05],
    [134, 0.002],
    [199, 0.0005],
  ]) {
    const params = { kind: "clouds", points, epsilon, shift: "0.3,0", steps: 25 };
    const [single, double] = await Promise.all(
      [1e-5, 0].map((tolerance) => finish("transport", { ...params, tolerance })),
    );
    assert.notDeepEqual(single.logV, double.logV);
    assertClose(single.logV, double.logV, 1e-4);
    assertClose(single.objective, double.objective, 1e-6);
  }
});
