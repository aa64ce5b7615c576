// Public test sets: folders with an expected.json. Each entry's fields say which kind it is.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { compare } from "./compare.mjs";
import { open, unsupported, using, wasm } from "./shipped.mjs";

async function nistLinear(
  { file, data_lines: [first, last], model, coefficients, objective, digits_qr },
  folder,
) {
  const lines = readFileSync(join(folder, file), "utf8")
    .split("\n")
    .slice(first - 1, last);
  const rows = lines.map((line) => line.trim().split(/\s+/).map(Number));
  const terms = model.split("+").map((term) => /\*x(\d*)(?:\^(\d+))?/.exec(term));
  const X = rows.map((row) =>
    terms.map((term) => (term ? row[Number(term[1] || 1)] ** Number(term[2] ?? 1) : 1)),
  );
  const y = rows.map(([response]) => response);

  const smooth = await wasm("smooth");
  const fit = using(smooth.openRegression(X, y, { rate: 0, steps: 0, scaling: false }), (regression) => ({
    ...regression.closedForm(),
    rank: regression.rank(),
  }));
  compare(fit, { rank: terms.length, sumOfSquares: objective }, 1e-6);
  compare(fit.sumOfSquares / (objective || Infinity), objective ? 1 : 0, 1e-6, "relative sum of squares");
  // Within one digit of what LAPACK's Householder QR reaches.
  const ratios = fit.coefficients.map((value, j) => value / coefficients[j]);
  compare(
    ratios,
    ratios.map(() => 1),
    10 ** (1 - digits_qr),
    "coefficient ratios",
  );
}

async function finish(params) {
  const run = await open("descent", params);
  const result = await run.finish();
  run.close();
  return result;
}

async function unconstrained({ formula, x0, f_x0, grad_x0, objective, local_objective = objective }) {
  compare(await finish({ formula, start: x0, steps: 0 }), { objective: f_x0, gradient: grad_x0 }, 1e-9);
  for (const method of ["lbfgs", "damped-newton"]) {
    const end = await finish({ formula, start: x0, method });
    const nearer =
      Math.abs(end.objective - objective) < Math.abs(end.objective - local_objective)
        ? objective
        : local_objective;
    compare(end, { status: "converged", objective: nearer }, 1e-8, method);
  }
}

export function checkTestSetEntry(entry, folder) {
  if (entry.data_lines && entry.coefficients) return nistLinear(entry, folder);
  if (entry.formula && entry.x0) return unconstrained(entry);
  return unsupported("this kind of problem");
}
