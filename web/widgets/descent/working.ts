import { html } from "lit";
import { pretty, prettyPoint } from "../../ui/format.ts";
import type { Line } from "../../ui/working.ts";
import type { Detail } from "./scene.ts";

const DIRECTIONS: Record<string, string | undefined> = {
  gd: "−∇f",
  newton: "−H⁻¹∇f",
  "damped-newton": "−|H|⁻¹∇f",
  bfgs: "−M∇f",
  lbfgs: "−M∇f",
};

/** The rule of the latest step in numbers: first what the method worked out, and then the move. */
function stepOf({ settings, working, from }: Detail, ascends: boolean): [state: string[], move: string[]] {
  const [minus, plus] = ascends ? ["+", "−"] : ["−", "+"];
  const [x, g, rate] = [prettyPoint(from.x), prettyPoint(from.gradient), pretty(settings.rate)];
  const rates = prettyPoint(working.rates, 3);
  if (working.direction.length > 0) {
    const lengths = working.trials.map(([length = NaN]) => pretty(length, 3));
    const tried = lengths.length > 5 ? [...lengths.slice(0, 3), "…", ...lengths.slice(-1)] : lengths;
    const rule = ascends ? "" : `${DIRECTIONS[settings.name] ?? ""} = `;
    return [
      [`d = ${rule}${prettyPoint(working.direction)};`, `tried t = ${tried.join(", ")}`],
      ["x ← x + t d", `= ${x}`, `+ ${lengths.at(-1) ?? ""} × d`],
    ];
  }
  switch (settings.name) {
    case "momentum":
    case "nesterov": {
      const where = settings.name === "nesterov" ? `∇f${prettyPoint(working.lookAhead)}` : g;
      return [
        [
          `v ← ${pretty(settings.beta)} v`,
          `${plus} ${rate} × ${where}`,
          `= ${prettyPoint(working.velocity)}`,
        ],
        ["x ← x − v", `= ${x} − v`],
      ];
    }
    case "adagrad":
    case "rmsprop":
      return [[`r = η / √(G + ε) = ${rates}`], [`x ← x ${minus} r ∇f`, `= ${x}`, `${minus} r × ${g}`]];
    case "adam":
      return [
        [`r = η / (√Ĝ + ε) = ${rates};`, `m = ${prettyPoint(working.velocity)}`],
        ["x ← x − r m / (1 − β₁ᵏ)", `= ${x} − r m̂`],
      ];
    default:
      return [
        ["none: each step uses the gradient alone"],
        [`x ← x ${minus} η ∇f`, `= ${x}`, `${minus} ${rate} × ${g}`],
      ];
  }
}

export function workingOf(detail: Detail | undefined, ascends = false): Line[] {
  if (!detail) return ["Step", "State", "Here", "Hessian"].map((name) => [name, "…"]);
  const { step, to, curvature } = detail;
  const hasState =
    Object.values(detail.working).some((part) => part.length > 0) || detail.settings.name === "gd";
  const [state, move] = step > 0 && hasState ? stepOf(detail, ascends) : [["none"], ["x"]];
  const eigenvalues = curvature.eigenvalues.map((value) => pretty(value, 3)).join(" and ");
  return [
    [step > 0 ? `Step ${step}` : "Start", ...move, `= ${prettyPoint(to.x)}`],
    ["State", ...state],
    ["Here", html`<i>f</i> = ${pretty(to.value)},`, html`∇<i>f</i> = ${prettyPoint(to.gradient)}`],
    ["Hessian", ...(eigenvalues ? [`eigenvalues ${eigenvalues}:`] : []), curvature.definiteness],
  ];
}
