import { type TemplateResult, html } from "lit";
import { unsafeMathML } from "lit/directives/unsafe-mathml.js";
import type { Window } from "../experiments/parameters.ts";
import { type WorkbenchValues, workbench } from "../experiments/workbench/experiment.ts";
import type { WorkbenchRun } from "../experiments/workbench/run.ts";
import type { RemoteRun } from "../runtime/remote-run.ts";
import { across, extent } from "../ui/axis.ts";
import { textButton } from "../ui/buttons.ts";
import type { Host } from "../ui/element.ts";
import { pretty } from "../ui/format.ts";
import { columns, controls } from "../ui/layout.ts";
import { Panel } from "../ui/panel.ts";
import { Plane, squareAround } from "../ui/plane.ts";
import type { LegendEntry } from "../ui/plot.ts";
import type { Sheet } from "../ui/files.ts";
import type { Task } from "../ui/task.ts";
import { type TableOf, Widget } from "../ui/widget.ts";
import { tableTemplate, workingTemplate } from "../ui/working.ts";
import { moreRows, precise } from "./parts/model-tables.ts";
import { endMark } from "./parts/paths.ts";
import { column } from "../experiments/lists.ts";
import { type FeasiblePicture, drawFeasibleSet, veilOf } from "./parts/feasible-set.ts";

type Answer = ReturnType<WorkbenchRun["result"]>;

interface BenchScene extends ReturnType<WorkbenchRun["backdrop"]> {
  values: WorkbenchValues;
  result: Answer;
  xs: number[];
  curve: number[];
  picture: FeasiblePicture | undefined;
}

const KINDS = {
  lp: "A linear program",
  milp: "A mixed-integer linear program",
  qp: "A quadratic program",
  smooth: "An unconstrained problem",
  constrained: "A nonlinear program",
  "curve-fit": "A curve fit",
};
const MOST_LISTED = 100;

function homeOf({ solution = [], objective, status }: Answer): Window {
  const centre =
    objective === undefined || status === "unbounded" || Math.hypot(...solution) > 1e9 ? [0, 0] : solution;
  const reach = Math.max(0.5 * Math.hypot(...centre), 2.2);
  return squareAround([[0, 0], ...[-1, 1].map((side) => centre.map((value) => value + side * reach))], 0.15);
}

export default class WorkbenchWidget extends Widget<TableOf<typeof workbench>, WorkbenchRun, BenchScene> {
  private readonly plane = new Plane({ look: (view) => this.set({ view }), fit: () => "auto" });
  private readonly chart = new Panel("chart");
  private readonly residuals = new Panel("strip");

  constructor(host: Host) {
    super(host, workbench);
  }

  protected override firstTarget(): number {
    return Infinity;
  }

  protected override async present(
    run: RemoteRun<WorkbenchRun>,
    values: WorkbenchValues,
    task: Task,
  ): Promise<void> {
    await task.advance(run, Infinity, async () => {
      this.show(await this.compose(run, values), true);
      return 0;
    });
    this.show(await this.compose(run, values));
  }

  protected override template(scene: BenchScene | undefined): TemplateResult {
    const { form } = this;
    const result = scene?.result;
    const picture = [
      !scene || scene.picture
        ? this.plane.template("The objective's contours over the feasible set, with the solution.", [])
        : "",
      scene && !scene.picture
        ? this.chart.template(scene.rows.length > 0 ? "The data and the fit." : "The solution.")
        : "",
      scene?.rows.length ? this.residuals.template("The residuals.") : "",
    ];
    const typeset =
      scene?.mathML && scene.mathML.length < 12_000
        ? html`<math displaystyle="true">${unsafeMathML(scene.mathML)}</math>`
        : "";
    return html`${columns(
        [
          controls(form.control("model"), form.control("start"), form.more(["steps", "seconds", "view"])),
          typeset &&
            html`<div class="scroll" tabindex="0" role="group" aria-label="The formula as it was read">
              ${typeset}
            </div>`,
          result
            ? html`<p class="note">
                <b>${KINDS[result.kind]},</b> solved by ${result.method}. ${result.remark}
              </p>`
            : "",
          result ? tables(result) : "",
        ],
        picture,
        { even: true },
      )}
      ${this.verdict()}
      ${workingTemplate(result?.checks.length ? [["Evidence", ...result.checks.map(({ quantity, value }, k, { length }) => `${quantity} ${pretty(value, Math.abs(value) < 1e-6 ? 2 : 7)}${k + 1 < length ? ";" : ""}`)]] : [])}
      <details>
        <summary>The same in Python</summary>
        <div class="control lines">
          <span></span>${textButton("Save the script", () => void this.saveScript())}
          <pre tabindex="0" role="group" aria-label="Python script">
${result?.python?.slice(0, 20_000) ?? "Save the script to see it."}</pre>
        </div>
      </details>`;
  }

  protected override draw(scene: BenchScene): void {
    const { theme } = this;
    const { picture, result, xs, curve } = scene;
    const { variables, solution = [], objective } = result;
    const best = endMark(theme.series[1], "solution");
    if (scene.rows.length > 0) {
      this.drawFit(scene);
      return;
    }
    if (picture) {
      const [x = "", y = ""] = variables;
      const plot = this.plane.draw(theme, picture.terrain, "objective", [best], { x, y });
      drawFeasibleSet(plot, theme, picture.boundaries);
      if (objective !== undefined) plot.marks([solution], best);
    } else if (curve.length > 0) {
      const plot = this.chart.draw(theme, {
        x: { label: variables[0] ?? "", domain: extent([xs], { room: 0 }) },
        y: { label: "objective", domain: extent([curve]) },
        legend: [best],
      });
      plot.curve(xs, curve, { colour: theme.series[0] });
      plot.marks([[solution[0] ?? NaN, objective ?? NaN]], best);
    } else {
      const shown = objective === undefined ? [] : solution.slice(0, 2000);
      const plot = this.chart.draw(theme, {
        x: {
          label: "variable",
          domain: [0.4, Math.max(shown.length, 1) + 0.6],
          whole: true,
          ...(variables.length <= 6 && { names: variables }),
        },
        y: { label: "value", domain: extent([shown, [0]]) },
      });
      shown.forEach((value, j) =>
        plot.box([j + 0.7, j + 1.3, 0, value], { colour: theme.series[0], opacity: 0.8 }),
      );
    }
  }

  protected override sheet({ result }: BenchScene): Sheet {
    const { variables, solution, standardErrors, constraints, slacks, multipliers } = result;
    return {
      columns: ["name", "value", "standard_error", "slack", "multiplier"],
      rows: [
        ...variables.map((name, j) => [name, solution?.[j] ?? "", standardErrors?.[j] ?? "", "", ""]),
        ...constraints.map((name, i) => [name, "", "", slacks?.[i] ?? "", multipliers?.[i] ?? ""]),
      ],
    };
  }

  private async compose(run: RemoteRun<WorkbenchRun>, values: WorkbenchValues): Promise<BenchScene> {
    const { theme } = this;
    const result = (run.progress.result as Answer | undefined) ?? (await run.call("result"));
    const window = values.view ?? homeOf(result);
    const pictureOf = async () => {
      const [terrain, boundaries] = await Promise.all([
        this.plane.terrain(run, values.model, window, theme.terrain, theme),
        run.call("boundaries", window, veilOf(theme)),
      ]);
      return { terrain, boundaries };
    };
    const [backdrop, picture] = await Promise.all([
      run.call("backdrop"),
      result.isInPlane ? pictureOf() : undefined,
    ]);
    const [at = 0] = result.solution ?? [];
    const reach = Math.max(2, Math.abs(at));
    const xs = across(
      backdrop.rows.length > 0 ? extent([column(backdrop.rows, 0)]) : [at - reach, at + reach],
      300,
    );
    return { values, result, ...backdrop, xs, picture, curve: picture ? [] : await run.call("curveAt", xs) };
  }

  /** With several columns in the formula, the fitted value stands in for x. */
  private drawFit({ rows, xs, curve, axes: [feature = "", response = ""] }: BenchScene): void {
    const { theme } = this;
    const isCurve = curve.length > 0;
    const along = column(rows, isCurve ? 0 : 2);
    const x = { label: isCurve ? feature : "fitted", domain: extent([along]) };
    const data: LegendEntry = {
      label: "data",
      colour: theme.ink,
      shape: "dot",
      size: rows.length > 80 ? 1.8 : 3.5,
      width: 0,
      opacity: 0.7,
    };
    const fit = { label: "fit", colour: theme.series[0], width: 2.2 };
    const plot = this.chart.draw(theme, {
      x,
      y: { label: response, domain: extent([column(rows, 1)], { room: 0.12 }) },
      legend: [data, fit],
    });
    plot.marks(
      rows.map(([, y = NaN], i) => [along[i] ?? NaN, y]),
      data,
    );
    plot.curve(isCurve ? xs : x.domain, isCurve ? curve : x.domain, fit);
    const errors = rows.map(([, y = NaN, fitted = NaN], i) => [along[i] ?? NaN, y - fitted]);
    const below = this.residuals.draw(theme, {
      x,
      y: { label: "residual", domain: extent([column(errors, 1), [0]], { room: 0.15 }) },
    });
    below.horizontal(0, fit);
    below.marks(errors, data);
  }

  private async saveScript(): Promise<void> {
    const script = await this.run?.call("python");
    if (script) this.takeAway.saveText(script, "problem.py", "Script");
  }
}

function tables({
  kind,
  variables,
  solution,
  standardErrors,
  constraints,
  slacks,
  multipliers,
  objective,
}: Answer): unknown[] {
  const table = (label: string, names: string[], lists: Record<string, number[] | undefined>) => {
    const given = Object.entries(lists).filter(([, list]) => list);
    if (given.length === 0 || objective === undefined) return "";
    const rows = names
      .slice(0, MOST_LISTED)
      .map((name, i) => [name, ...given.map(([, list]) => precise(list?.[i]))]);
    return [
      tableTemplate(label, [label, ...given.map(([heading]) => heading)], rows),
      moreRows(names.length, MOST_LISTED),
    ];
  };
  return [
    table(kind === "curve-fit" ? "Parameter" : "Variable", variables, {
      value: solution,
      "std. error": standardErrors,
    }),
    table("Constraint", constraints, {
      slack: slacks?.map((slack) => (Math.abs(slack) < 1e-10 ? 0 : slack)),
      [kind === "lp" ? "shadow price" : "multiplier"]: multipliers,
    }),
  ];
}
