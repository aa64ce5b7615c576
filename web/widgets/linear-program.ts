import { type TemplateResult, html } from "lit";
import type { Excerpt } from "#wasm/linear";
import { type LinearProgramValues, linearProgram } from "../experiments/linear-program/experiment.ts";
import type {
  LinearProgramResult,
  LinearProgramRun,
  SimplexResult,
} from "../experiments/linear-program/run.ts";
import { modelText } from "../experiments/linear-program/write.ts";
import { extent } from "../ui/axis.ts";
import type { Host } from "../ui/element.ts";
import { pretty } from "../ui/format.ts";
import { columns, controls } from "../ui/layout.ts";
import { Panel } from "../ui/panel.ts";
import type { Sheet } from "../ui/files.ts";
import { type Moment, TracedWidget } from "../ui/traced-widget.ts";
import type { TableOf } from "../ui/widget.ts";
import { workingTemplate } from "../ui/working.ts";
import { modelHandles, objectiveArrow } from "./linear-program/handles.ts";
import { reportSheet, reportTemplate } from "./linear-program/report.ts";
import { pivotWorking, tableauTemplate } from "./linear-program/tableau.ts";
import { readAs } from "./parts/model-tables.ts";
import { RegionView, levelStyle, optimumStyle } from "./parts/region.ts";

interface ProgramScene {
  values: LinearProgramValues;
  result: LinearProgramResult;
  /** The simplex method's own result. */
  simplex: SimplexResult;
  model: Excerpt;
  frame: ReturnType<LinearProgramRun["frame"]>;
  picture: ReturnType<LinearProgramRun["picture"]>;
  response: ReturnType<LinearProgramRun["response"]>;
}

export default class LinearProgramWidget extends TracedWidget<
  TableOf<typeof linearProgram>,
  LinearProgramResult,
  LinearProgramRun,
  ProgramScene
> {
  private readonly region = new RegionView(
    (view) => this.set({ view }),
    () => this.refresh(true),
  );
  private readonly chart = new Panel("strip");

  constructor(host: Host) {
    super(host, linearProgram);
  }

  protected override stepLimit({ steps }: LinearProgramValues): number {
    return steps;
  }

  protected override async compose(
    { whole, result, now }: Moment<LinearProgramRun, LinearProgramResult>,
    values: LinearProgramValues,
  ): Promise<ProgramScene> {
    const simplex = result.relaxed ?? result;
    const [model, frame, picture, response] = await Promise.all([
      whole.call("excerpt"),
      now.call("frame"),
      whole.call("picture", this.region.windowFor(values.view), now.progress.steps),
      whole.call("response", Math.min(values.resource, simplex.constraints.length) - 1, simplex.rhsRanges),
    ]);
    return { values, result, simplex, model, frame, picture, response };
  }

  protected override template(scene: ProgramScene | undefined): TemplateResult {
    const { form } = this;
    const setModel = (model: string) => this.set({ model, pivots: "" });
    const handles =
      scene?.picture && form.shows("model")
        ? modelHandles(scene.model, scene.picture, (model) => setModel(modelText(model)))
        : [];
    const names = scene?.simplex.constraints.slice(0, 100) ?? [];
    const resource = form.choice("resource", Object.fromEntries(names.map((name, i) => [i + 1, name])));
    const chart = [
      this.chart.template("The optimal objective against one row's right-hand side."),
      controls(resource),
    ];
    const isPlanar = !scene || scene.picture !== undefined;
    const settings = [
      controls(form.control("model", { set: setModel })),
      readAs(scene?.model, scene?.simplex.variables.length),
      controls(
        form.control("rule"),
        scene?.model.variables.some(({ isInteger }) => isInteger) ? form.control("relax") : "",
      ),
    ];
    const pictures = isPlanar
      ? [this.region.template("The feasible region, with the simplex method's walk.", handles), ""]
      : ["", chart];
    const isLast = scene?.frame.step === scene?.result.steps;
    return html`${columns([pictures, this.transport()], [settings, isPlanar ? chart : ""])}
    ${scene ? this.tableau(scene) : ""} ${this.verdict(isLast ? scene?.result.message : scene?.frame.message)}
    ${scene ? reportTemplate(scene.simplex, scene.result.relaxed && scene.result.solution, isLast) : ""}
    ${controls(form.more(["pivots", "steps", "ranges", "nodes", "seconds", "view"]))}`;
  }

  protected override draw(scene: ProgramScene): void {
    this.drawRegion(scene);
    this.drawResponse(scene);
  }

  protected override sheet({ simplex, result }: ProgramScene): Sheet {
    return reportSheet(simplex, result.solution);
  }

  private tableau({
    model,
    simplex,
    frame: { tableau, entered, step },
  }: ProgramScene): TemplateResult | string {
    if (!tableau) return "";
    const n = simplex.variables.length;
    const nameOf = (j: number) => {
      const name = [...simplex.variables, ...simplex.constraints][j] ?? "";
      return j >= n && simplex.variables.includes(name) ? `slack${j - n + 1}` : name;
    };
    const enter = (column: number) => {
      this.restart = { at: step + 1 };
      this.set({ pivots: [...entered, column].map(nameOf).join(", ") });
    };
    return html`${tableauTemplate(model, tableau, this.form.shows("pivots") ? enter : undefined)}
    ${workingTemplate(pivotWorking(model, tableau))}`;
  }

  private drawRegion({ model, picture, frame, simplex, result }: ProgramScene): void {
    if (!picture) return;
    const { theme } = this;
    const walk = { label: "simplex", colour: theme.series[0], width: 2.5, halo: true };
    const whole = { label: "whole", colour: theme.ink, shape: "ring", size: 5, width: 0 } as const;
    const legend = [walk, levelStyle(theme), optimumStyle(theme), ...(result.relaxed ? [whole] : [])];
    const [from, tip] = objectiveArrow(model, picture.window);
    const plot = this.region.draw(theme, model, picture, legend, {
      keepClear: [from, tip, from.map((at, axis) => at + 0.25 * (at - (tip[axis] ?? 0))), ...picture.optima],
    });
    plot.path(picture.level, levelStyle(theme));
    plot.arrow(from, tip, { colour: theme.ink, halo: true });
    plot.pen.label(
      "better",
      plot.pixel(from).map((at, axis) => at + 0.25 * (at - (plot.pixel(tip)[axis] ?? 0))) as [number, number],
    );
    const grips = this.form.shows("model") ? modelHandles(model, picture, () => undefined) : [];
    plot.marks(
      grips.map(({ at }) => at),
      { colour: theme.muted, shape: "ring", size: 4 },
    );

    const sofar = picture.path.slice(0, frame.step + 1);
    plot.path(picture.path, { ...walk, width: 1.2, opacity: 0.45, halo: false });
    plot.path(sofar, walk);
    plot.marks(sofar, { ...walk, size: 3 });
    this.region.drawNames(plot);
    this.region.drawOptima(plot, picture.optima);
    if (simplex.ray && simplex.solution && frame.step === simplex.steps) {
      const [left, right, bottom, top] = picture.window;
      const length =
        0.35 / Math.hypot((simplex.ray[0] ?? 0) / (right - left), (simplex.ray[1] ?? 0) / (top - bottom));
      plot.arrow(
        simplex.solution,
        simplex.solution.map((value, j) => value + length * (simplex.ray?.[j] ?? 0)),
        walk,
      );
    }
    if (frame.step < simplex.steps || !simplex.duals) plot.marks(sofar.slice(-1), { ...walk, size: 6 });
    if (result.relaxed && result.solution) plot.marks([result.solution], whole);
  }

  private drawResponse({ response, simplex }: ProgramScene): void {
    const { theme } = this;
    if (!response) {
      const reason = simplex.duals
        ? "Turn on the ranges to plot the objective."
        : "With no optimum, there are no prices.";
      this.chart.blank(theme).text(reason, [this.chart.width / 2, 60], "center");
      return;
    }
    const { sides, objectives, range, row, side } = response;
    const valid = {
      label: `slope ${pretty(simplex.duals?.[row] ?? NaN)}, the dual`,
      colour: theme.series[0],
      width: 3.5,
    };
    const plot = this.chart.draw(theme, {
      x: {
        label: `right-hand side of ${simplex.constraints[row]?.slice(0, 20) ?? ""}`,
        domain: extent([sides], { room: 0 }),
      },
      y: { label: "optimum", domain: extent([objectives], { room: 0.1 }) },
      legend: [valid],
    });
    plot.curve(sides, objectives, { colour: theme.muted, width: 1.5 });
    plot.curve(
      sides,
      objectives.map((value, k) =>
        (sides[k] ?? 0) >= (range[0] ?? 0) && (sides[k] ?? 0) <= (range[1] ?? 0) ? value : NaN,
      ),
      valid,
    );
    plot.marks([[side, simplex.objective ?? NaN]], optimumStyle(theme));
  }
}
