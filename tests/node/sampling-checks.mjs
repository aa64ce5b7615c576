// Seeded statistical checks of the samplers, for any back end. `finish(name, params)` gives a run's result.
// For N independent particles, a mean has the standard error sd/√N, and a normal sd has sd/√(2N). Each bound is
// four of those, plus any bias that is named.
import assert from "node:assert/strict";
import { assertClose, radialMoments } from "./close.mjs";

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const sd = (values) => Math.sqrt(mean(values.map((value) => value * value)) - mean(values) ** 2);
const column = (rows, k) => rows.map((row) => row[k]);

export const SAMPLING_CHECKS = {
  async "on the ring, Langevin's radial sd is 0.353 at step 0.05, and MALA's is 0.2996"(finish) {
    const { runs } = await finish("sampler", {
      method: "langevin,mala",
      particles: 20_000,
      steps: 150,
      spread: 4,
    });
    const [langevin, mala] = runs.map(({ solution }) => radialMoments(solution));
    assertClose(langevin.sd, 0.353, (4 * 0.353) / 200);
    assertClose(mala.sd, 0.2996, (4 * 0.3) / 200);
    assertClose(mala.mean, 6.015, (4 * 0.3) / Math.sqrt(20_000));
    assertClose(runs[1].acceptance, 0.905, 0.01); // (2/π) arctan √(8σ⁶/γ³), for a normal
  },

  async "MALA keeps to the domain, and has no bias on a gamma distribution"(finish) {
    const { solution } = await finish("sampler", {
      method: "mala",
      formula: "x - 2log(x) + y^2/2",
      rate: 0.6,
      particles: 5000,
      steps: 150,
      start: "3,0",
      spread: 0.5,
    });
    assert.ok(solution.every(([x]) => x > 0));
    assertClose(
      [mean(column(solution, 0)), sd(column(solution, 0))],
      [3, Math.sqrt(3)],
      4 * Math.sqrt(3 / 5000),
    );
  },

  async "SVGD on a standard normal has sd near 1, and follows the median"(finish) {
    const { solution, bandwidth } = await finish("sampler", {
      preset: "svgd",
      particles: 101,
      rate: 2,
      steps: 250,
    });
    // Its error is a bias from the small N, and not chance.
    assertClose(
      [0, 1].flatMap((k) => [mean(column(solution, k)), sd(column(solution, k))]),
      [0, 1, 0, 1],
      0.06,
    );
    const distances = solution
      .flatMap(([x, y], i) => solution.slice(0, i).map(([u, v]) => Math.hypot(x - u, y - v)))
      .sort((a, b) => a - b);
    assertClose(bandwidth, distances[2525] / Math.sqrt(2 * Math.log(102)), 0.003);
  },

  async "all three match a logistic posterior's mean and sd"(finish) {
    const particles = 150;
    const { runs, exact } = await finish("posterior", {
      method: "langevin,mala,svgd",
      rate: "0.01,0.04,0.3",
      bandwidth: 0.5,
      rows: 61,
      prior: 2,
      particles,
      steps: 250,
    });
    for (const { solution, method } of runs) {
      const chance = method === "svgd" ? 0.08 : 4 / Math.sqrt(particles); // Langevin's bias is under 3% here
      for (const k of [0, 1, 2]) {
        const exactSd = Math.sqrt(exact.covariance[k][k]);
        assertClose(mean(column(solution, k)), exact.mean[k], chance * exactSd);
        assertClose(sd(column(solution, k)), exactSd, (chance / Math.SQRT2 + 0.03) * exactSd);
      }
    }
  },

  // At step 1 on the standard normal, a particle forgets where it was, and becomes √2 times its noise.
  async "the noise is normal, and uncorrelated across coordinates, particles and steps"(finish) {
    const count = 20_000;
    const noiseAt = async (steps) =>
      (await finish("sampler", { formula: "(x^2+y^2)/2", rate: 1, particles: count, steps })).solution.map(
        (row) => row.map((value) => value / Math.SQRT2),
      );
    const [first, second] = [await noiseAt(1), await noiseAt(2)];
    const z = column(first, 0);
    const others = [
      column(first, 1),
      column(second, 0),
      [...z.slice(1), z[0]],
      [...z.slice(256), ...z.slice(0, 256)],
    ];
    assertClose(
      others.map((other) => mean(z.map((value, k) => value * other[k]))),
      [0, 0, 0, 0],
      4 / Math.sqrt(count),
    );
    const shares = [-2, -1, 0, 1, 2].map((cut) => z.filter((value) => value < cut).length / count);
    assertClose(shares, [0.02275, 0.15866, 0.5, 0.84134, 0.97725], 2 / Math.sqrt(count));
    assertClose(mean(z.map((value) => value ** 4)), 3, 4 * Math.sqrt(96 / count));
  },
};
