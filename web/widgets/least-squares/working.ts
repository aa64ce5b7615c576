import { type TemplateResult, html } from "lit";
import { coefficientNames } from "../../experiments/table/imported.ts";
import { pretty, prettyPoint, superscript } from "../../ui/format.ts";
import { type Line, symbol, tableTemplate } from "../../ui/working.ts";
import { type FitScene, isOnFeatures } from "./scene.ts";

const powerName = (power: number) => ["1", "x"][power] ?? `x${superscript(power)}`;

/** Rounding leaves what should be 0 at 1e-16 of the largest term. `reach` is the largest |x|. */
function tidied(coefficients: number[], reach: number): number[] {
  const terms = coefficients.map((value, j) => Math.abs(value) * reach ** j);
  return coefficients.map((value, j) => ((terms[j] ?? 0) < 1e-12 * Math.max(...terms) ? 0 : value));
}

export function coefficientTable(scene: FitScene | undefined): TemplateResult {
  const head = ["", "closed form", "descent", "flow"];
  if (!scene)
    return tableTemplate(
      "Coefficients",
      head,
      [0, 1, 2, 3].map((j) => [powerName(j), "…", "…", "…"]),
    );
  const isRegression = isOnFeatures(scene.values);
  const names = coefficientNames(scene.values.imported);
  const reach = isRegression ? 1 : Math.max(...scene.values.interval.map(Math.abs));
  const fits = [scene.result.solution, scene.frame.descent.coefficients, scene.frame.flow.coefficients].map(
    (fit) => (names ? fit : tidied(fit, reach)),
  );
  const rows = scene.result.solution.map((_, j) => [
    names
      ? html`${symbol("b", j)} ${names[j]}`
      : isRegression
        ? symbol("b", j)
        : html`${symbol("b", j)} of ${powerName(j)}`,
    ...fits.map((fit) => pretty(fit[j] ?? NaN, 6)),
  ]);
  return tableTemplate("Coefficients", head, rows);
}

export function working(scene: FitScene | undefined): Line[] {
  if (!scene)
    return [
      ["Step", "…"],
      ["Stability", "…"],
    ];
  const { values, result, frame } = scene;
  const letter = values.scaling ? "c" : "b";
  const [before, now] = [frame.step - 1, frame.step].map((k) => html`<i>${letter}</i><sup>(${k})</sup>`);
  const show = (vector: number[]) =>
    prettyPoint(tidied(vector, 1).slice(0, 4), 3).replace(")", vector.length > 4 ? ", …)" : ")");
  const numbers = [
    `= ${show(frame.from.x)}`,
    `− ${pretty(result.rate)} × ${show(frame.from.gradient)}`,
    `= ${show(frame.to.x)}`,
  ];
  const rule = html`${now} = ${before} − <i>η</i> · 2<i>X</i><sup>T</sup>(<i>X</i>${before} − <i>y</i>)`;
  return [
    frame.step > 0 ? [`Step ${frame.step}`, rule, ...numbers] : ["Start", html`${now} = ${show(frame.to.x)}`],
    [
      "Stability",
      html`needs <i>η</i> &lt; 1/<i>λ</i><sub>max</sub>(<i>X</i><sup>T</sup><i>X</i>) =
        ${pretty(result.stabilityLimit, 5)};`,
      html`<i>λ</i><sub>max</sub>/<i>λ</i><sub>min</sub> =
        ${pretty(result.rank < result.solution.length ? Infinity : result.conditionNumber, 3)}`,
      ...(values.scaling ? [html`(<i>X</i> and <i>c</i> are scaled)`] : []),
    ],
  ];
}
