import { settingsOf, statesOf } from "../descending.mjs";
import { using, wasm } from "../shipped.mjs";

export default async function logisticRegression({ kind, X, y, steps, coefficients }) {
  const models = await wasm("models");
  const newton = settingsOf("newton", 1);
  return using(new models.LogisticLoss(X, y), (loss) => {
    if (kind === "evaluate") {
      const { to, curvature } = using(loss.descend(coefficients, newton, 0), (run) => run.frame());
      return { loss: to.value, gradient: to.gradient, hessian: curvature.hessian };
    }
    const states = statesOf(
      loss.descend(
        X[0].map(() => 0),
        newton,
        steps,
      ),
      steps,
    );
    const fit = models.fitLogistic(X, y);
    return {
      ...fit,
      separable: fit.isSeparable,
      standard_errors: fit.standardErrors,
      iterates: states.map(({ x }) => x),
      losses: states.map(({ value }) => value),
    };
  });
}
