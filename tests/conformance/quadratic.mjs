import { wasm } from "./shipped.mjs";

/** Minimises x'Px/2 + q'x with l <= Ax <= u and lb <= x <= ub. P and A are lists of [row, column, value]. */
export async function solveQuadratic({ P, q, A, l, u, lb = [], ub = [] }) {
  const variables = q.map((cost, j) => [cost, lb[j] ?? -Infinity, ub[j] ?? Infinity]);
  const rows = l.map((lower, i) => [lower ?? -Infinity, u[i] ?? Infinity]);
  return (await wasm("convex")).solveQuadratic(variables, rows, A, P);
}
