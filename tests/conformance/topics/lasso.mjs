import { compare } from "../compare.mjs";
import { supportOf, using, wasm } from "../shipped.mjs";

export default async function lasso({ X, y, lambdas }) {
  const convex = await wasm("convex");
  return using(new convex.Lasso(X, y), (problem) => {
    const path = problem.path(lambdas).map((coefficients, k) => {
      for (const method of ["coordinate", "proximal"]) {
        using(new convex.LassoRun(problem, lambdas[k], method, 1e6), (run) => {
          run.advance(1e6);
          compare(run.coefficients(), coefficients, 1e-6, method);
        });
      }
      return {
        coefficients,
        support: supportOf(coefficients),
        objective: problem.objective(coefficients, lambdas[k]),
      };
    });
    return { lambda_max: problem.largestLambda(), path };
  });
}
