// Public test sets: folders with an expected.json. Each entry's fields say which kind it is.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { compare } from "./compare.mjs";
import { solveQuadratic } from "./quadratic.mjs";
import { finish, unsupported, using, wasm } from "./shipped.mjs";

function nistData(text, [first, last]) {
  return text
    .split("\n")
    .slice(first - 1, last)
    .map((line) => line.trim().split(/\s+/).map(Number));
}

/** Six digits of each certified parameter, and four of its standard error. */
async function nistNonlinear({ file, data_lines, model, start2, parameters, objective }, folder) {
  const text = readFileSync(join(folder, file), "utf8");
  const table = ["y,x", ...nistData(text, data_lines)].join("\n");
  const errors = [...text.matchAll(/^\s*b\d+\s*=.* (\S+)\s*$/gm)].map(([, error]) => Number(error));
  const fit = await finish("workbench", { model: `y ~ ${model}`, table, start: start2 });
  compare(fit.status, "converged", 0, "status");
  const checkRatios = (got, certified, tolerance, what) =>
    compare(
      got.map((value, j) => value / certified[j]),
      certified.map(() => 1),
      tolerance,
      what,
    );
  checkRatios([...fit.solution, fit.objective], [...parameters, objective], 1e-6, "parameter ratios");
  checkRatios(fit.standardErrors, errors, 1e-4, "standard error ratios");
}

async function nistLinear({ file, data_lines, model, coefficients, objective, digits_qr }, folder) {
  const rows = nistData(readFileSync(join(folder, file), "utf8"), data_lines);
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

async function unconstrained({ formula, x0, f_x0, grad_x0, objective, local_objective = objective }) {
  compare(
    await finish("descent", { formula, start: x0, steps: 0 }),
    { objective: f_x0, gradient: grad_x0 },
    1e-9,
  );
  for (const method of ["lbfgs", "damped-newton"]) {
    const end = await finish("descent", { formula, start: x0, method });
    const nearer =
      Math.abs(end.objective - objective) < Math.abs(end.objective - local_objective)
        ? objective
        : local_objective;
    compare(end, { status: "converged", objective: nearer }, 1e-8, method);
  }
}

/** A hard model need not be solved, but its bound and its best point must have the optimum between them. */
async function linearModel(
  { file, rows, cols, integers, sense, status, objective, lp_relaxation, plain_branch_and_bound },
  folder,
) {
  const model = readFileSync(join(folder, file), "utf8");
  const isHard = plain_branch_and_bound === "hard";
  const result = await (integers
    ? finish("branch-and-bound", { model, nodes: isHard ? 20_000 : 5e6, seconds: 600 })
    : finish("linear-program", { model }));
  compare(result.variables.length, cols, 0, "columns");
  if (!integers) compare(result.constraints.length, rows, 0, "rows");
  if (lp_relaxation !== undefined) compare(result, { relaxation: lp_relaxation }, 1e-6);
  if (!isHard || result.status === "optimal")
    return compare(result, status === "optimal" ? { status, objective } : { status }, 1e-6);
  const [low, high] =
    sense === "max"
      ? [result.objective ?? objective, result.bound]
      : [result.bound, result.objective ?? objective];
  compare(
    [Math.min(low, objective), Math.max(high, objective)],
    [low, high],
    1e-6,
    "the interval round the optimum",
  );
  compare(result.status, "node-limit", 0, "status");
}

async function quadraticProgram({ file, status, objective }, folder) {
  const problem = JSON.parse(readFileSync(join(folder, file), "utf8"));
  const [P, A] = [problem.P, problem.A].map(({ i, j, v }) => v.map((value, k) => [i[k], j[k], value]));
  const found = await solveQuadratic({ ...problem, P, A });
  compare({ status: found.status, objective: found.objective + problem.r }, { status, objective }, 1e-6);
}

export function checkTestSetEntry(entry, folder) {
  if (/\.(mps|lp)$/i.test(entry.file)) return linearModel(entry, folder);
  if ("strictly_convex" in entry) return quadraticProgram(entry, folder);
  if (entry.data_lines && entry.coefficients) return nistLinear(entry, folder);
  if (entry.data_lines && entry.start2) return nistNonlinear(entry, folder);
  if (entry.formula && entry.x0) return unconstrained(entry);
  return unsupported("this kind of problem");
}
