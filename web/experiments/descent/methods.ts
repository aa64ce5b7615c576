interface MethodFacts {
  label: string;
  rate: string;
  /** The parameters that it reads, beside its rate. */
  settings: readonly string[];
}

export const METHODS = {
  gd: { label: "Gradient descent", rate: "0.2", settings: ["search"] },
  momentum: { label: "Momentum", rate: "0.2", settings: ["beta"] },
  nesterov: { label: "Nesterov", rate: "0.2", settings: ["beta"] },
  adagrad: { label: "AdaGrad", rate: "0.5", settings: ["epsilon"] },
  rmsprop: { label: "RMSProp", rate: "0.05", settings: ["decay", "epsilon"] },
  adam: { label: "Adam", rate: "0.1", settings: ["beta1", "beta2", "epsilon"] },
  newton: { label: "Newton", rate: "1", settings: [] },
  "damped-newton": { label: "Damped Newton", rate: "1", settings: ["search"] },
  bfgs: { label: "BFGS", rate: "1", settings: ["search"] },
  lbfgs: { label: "L-BFGS", rate: "1", settings: ["search", "memory"] },
} as const satisfies Record<string, MethodFacts>;

export type MethodName = keyof typeof METHODS;

export const METHOD_LABELS = Object.fromEntries(
  Object.entries(METHODS).map(([name, { label }]) => [name, label]),
) as Record<MethodName, string>;

/** An unknown name is refused elsewhere. */
export function factsOf(name: string): MethodFacts {
  return Object.hasOwn(METHODS, name.trim()) ? METHODS[name.trim() as MethodName] : METHODS.gd;
}

/** These search for their step lengths and stop by themselves, so they are given room to finish. */
export const stopsByItself = (name: string) => ["damped-newton", "bfgs", "lbfgs"].includes(name.trim());
