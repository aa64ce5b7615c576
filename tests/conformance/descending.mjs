import { using } from "./shipped.mjs";

const USUAL = { beta: 0, decay: 0, beta1: 0, beta2: 0, epsilon: 0, memory: 1, search: "auto" };

export const constraintOf = ({ set = "none", lower = 0, upper = 0, radius = 0 } = {}) => ({
  kind: set,
  lower,
  upper,
  radius,
});

/** Settings for the bindings, with no stopping rule. */
export function settingsOf(name, rate, constraint = constraintOf()) {
  return { method: { ...USUAL, name, rate, constraint }, tolerance: 0, ascending: false, subject: "f" };
}

/** The state after each of `steps` steps. A run that can move no further stands still. */
export function statesOf(opened, steps) {
  return using(opened, (run) =>
    Array.from({ length: steps }, () => {
      run.advance(1);
      return run.current();
    }),
  );
}
