import { type TemplateResult, html } from "lit";
import {
  type LogisticRegressionValues,
  logisticRegression,
} from "../experiments/logistic-regression/experiment.ts";
import type { LogisticRegressionRun } from "../experiments/logistic-regression/run.ts";
import type { Pair, Window } from "../experiments/parameters.ts";
import { extent } from "../ui/axis.ts";
import type { Host } from "../ui/element.ts";
import { pretty, prettyPoint, subscript } from "../ui/format.ts";
import { columns, controls } from "../ui/layout.ts";
import { type Handle, Panel } from "../ui/panel.ts";
import { Plane, squareAround } from "../ui/plane.ts";
import type { LegendEntry, Plot } from "../ui/plot.ts";
import type { Sheet } from "../ui/take-away.ts";
import { Ground, type Terrain } from "../ui/terrain.ts";
import { type Moment, TracedWidget } from "../ui/traced-widget.ts";
import type { TableOf } from "../ui/widget.ts";
import { type Line, tableTemplate, workingTemplate } from "../ui/working.ts";
import { drawPath, pathSheet, runStyle } from "./parts/paths.ts";

type FitResult = ReturnType<LogisticRegressionRun["result"]>;

interface LogisticScene {
  values: LogisticRegressionValues;
  result: FitResult;
  frame: ReturnType<LogisticRegressionRun["frame"]>;
  /** Only for points in the plane. */
  chances: Terrain | undefined;
  slice: Terrain;
}

const TOOLS = ["Add a 0", "Add a 1", "Remove"];
const DRAGGABLE = 80;
const written = (points: number[][]) => points.map((point) => point.join(",")).join("; ");
const slopesOf = (b: number[]) => b.slice(1, 3);

function homeOf({ points }: LogisticRegressionValues): Window {
  return points.every((point) => point.every((value) => Math.abs(value) <= 3))
    ? [-3, 3, -3, 3]
    : squareAround(points);
}

export default class LogisticWidget extends TracedWidget<
  TableOf<typeof logisticRegression>,
  FitResult,
  LogisticRegressionRun,
  LogisticScene
> {
  private readonly plane = new Plane({
    look: (view) => this.set({ view }),
    fit: () => this.scene && homeOf(this.scene.values),
    tap: (at) => this.useTool(at),
  });
  private readonly curve = new Panel("map");
  private readonly slice = new Ground(new Panel("map"));
  private tool = 1;

  constructor(host: Host) {
    super(host, logisticRegression);
    this.plane.panel.released = () => this.refresh(true);
  }

  protected override stepLimit({ steps }: LogisticRegressionValues): number {
    return steps;
  }

  protected override async compose(
    { whole, result, now }: Moment<LogisticRegressionRun, FitResult>,
    values: LogisticRegressionValues,
  ): Promise<LogisticScene> {
    const { theme } = this;
    const frame = await now.call("frame");
    const held = this.plane.panel.dragging ? this.scene?.chances?.window : undefined;
    const centre = result.optimum?.coefficients ?? result.solution;
    const around = squareAround([[0, 0], slopesOf(centre)], 0.5);
    const [chances, slice] = await Promise.all([
      values.data === "points"
        ? this.plane.ground.shade(
            frame.to.x,
            values.view ?? held ?? homeOf(values),
            theme.classes,
            theme,
            (...args) => whole.call("probabilities", frame.to.x, ...args),
          )
        : undefined,
      this.slice.shade(
        [values.data, values.points, values.seed, centre],
        around,
        theme.terrain,
        theme,
        (...args) => whole.call("slice", centre, ...args),
      ),
    ]);
    return { values, result, frame, chances, slice };
  }

  protected override template(scene: LogisticScene | undefined): TemplateResult {
    const { form } = this;
    const isPlane = scene?.values.data !== "simulated";
    const points = scene?.values.points ?? [];
    const handles = (points.length <= DRAGGABLE ? points : []).map(
      ([x = 0, y = 0, label = 0], i): Handle => ({
        label: `Point ${i + 1}, of class ${label}`,
        at: [x, y],
        move: (to) => this.set({ points: written(points.with(i, [...to, label])) }),
        press: () => {
          if (TOOLS[this.tool] === "Remove") this.useTool([x, y]);
        },
      }),
    );
    const pick = (tool: number) => () => {
      this.tool = tool;
      this.render();
    };
    const tools = html`<div class="chips" role="group" aria-label="What a click does">
      A click will
      ${TOOLS.map((name, i) => html`<button type="button" class="chip" aria-pressed=${i === this.tool ? "true" : "false"} @click=${pick(i)}>${name}</button>`)}
    </div>`;
    const picture = isPlane
      ? [this.plane.template("The points over the fitted probabilities.", handles), tools, ""]
      : ["", "", this.curve.template("Each row's class against its linear predictor.")];
    return html`${columns(picture, [this.slice.panel.template("The loss over the two slopes, with the path."), this.transport()])}
    ${columns([controls(form.control("method"), form.control("rate"), form.control("steps"), form.more(["data", "points", "seed", "view"]))], [coefficientTable(scene)])}
    ${this.verdict()} ${workingTemplate(working(scene))}`;
  }

  protected override draw({ values, result, frame, chances, slice }: LogisticScene): void {
    const { theme } = this;
    const classes = [0, 1].map((label): LegendEntry => ({
      label: `class ${label}`,
      colour: theme.series[1 - label] ?? "",
      shape: label ? "triangle" : "dot",
      width: 0,
      halo: true,
    }));
    const legend = [
      ...classes,
      { label: "size: weight", colour: theme.muted, shape: "dot", size: 2.5, width: 0 } as const,
    ];
    const drawRows = (plot: Plot, at: (row: number) => number[], largest: number) => {
      frame.labels.forEach((label, i) =>
        plot.marks([at(i)], {
          ...(classes[label] as LegendEntry),
          size: 2.5 + largest * Math.sqrt(4 * (frame.weights[i] ?? 0)),
        }),
      );
    };
    if (chances) {
      const boundary = { label: "p = ½", colour: theme.ink, width: 1.5 };
      const plot = this.plane.draw(theme, chances, "p", [...legend, boundary]);
      plot.path(boundaryOf(frame.to.x, chances.window), boundary);
      drawRows(plot, (i) => values.points[i] ?? [], 4.5);
    } else {
      const plot = this.curve.draw(theme, {
        x: { label: "linear predictor Xb", domain: extent([frame.predictors, [-1, 1]]) },
        y: { label: "class, and p", domain: [-0.1, 1.1] },
        legend,
      });
      const order = [...frame.predictors.keys()].sort(
        (a, b) => (frame.predictors[a] ?? 0) - (frame.predictors[b] ?? 0),
      );
      plot.path(
        order.map((i) => [frame.predictors[i] ?? NaN, frame.chances[i] ?? NaN]),
        { colour: theme.ink, width: 1.5 },
      );
      drawRows(plot, (i) => [frame.predictors[i] ?? NaN, frame.labels[i] ?? NaN], 4);
    }
    const style = runStyle(theme, 0, "path, on a slice through its end");
    drawPath(
      this.slice.draw(theme, slice, { x: "b₁", y: "b₂", height: "loss" }, [style]),
      result,
      frame,
      style,
      slopesOf,
    );
  }

  protected override sheet({ result }: LogisticScene): Sheet {
    return pathSheet(
      [result],
      result.solution.map((_, j) => `b${j}`),
    );
  }

  private useTool([x, y]: Pair): void {
    const points = this.scene?.values.points ?? [];
    const distance = ([atX = 0, atY = 0]: number[]) => Math.hypot(atX - x, atY - y);
    const nearest = points.reduce((best, point) => (distance(point) < distance(best) ? point : best));
    if (TOOLS[this.tool] !== "Remove") this.set({ points: written([...points, [x, y, this.tool]]) });
    else if (points.length > 1) this.set({ points: written(points.filter((point) => point !== nearest)) });
  }
}

/** Two points of the line b₀ + b₁x + b₂y = 0, on opposite sides of the window. */
function boundaryOf([b0 = 0, b1 = 0, b2 = 0]: number[], [left, right, bottom, top]: Window): number[][] {
  return Math.abs(b2) > Math.abs(b1)
    ? [left, right].map((x) => [x, -(b0 + b1 * x) / b2])
    : [bottom, top].map((y) => [-(b0 + b2 * y) / b1, y]);
}

function coefficientTable(scene: LogisticScene | undefined): TemplateResult {
  const { optimum, truth = [] } = scene?.result ?? {};
  const lists = [
    scene?.frame.to.x ?? [NaN, NaN, NaN],
    optimum?.coefficients,
    optimum?.standardErrors,
    ...(truth.length > 0 ? [truth] : []),
  ];
  const rows = (lists[0] ?? []).map((_, j) => [
    `b${subscript(j)}`,
    ...lists.map((list) => (Number.isFinite(list?.[j]) ? pretty(list?.[j] ?? NaN) : "–")),
  ]);
  return tableTemplate(
    "Coefficients",
    ["", "now", "optimum", "std. error", "truth"].slice(0, lists.length + 1),
    rows,
  );
}

function working(scene: LogisticScene | undefined): Line[] {
  const { step = 0, from, to, weights = [] } = scene?.frame ?? {};
  const rule = scene?.values.method === "newton" ? "b ← b + η (XᵀWX)⁻¹ Xᵀ(y − p):" : "with ∇ = Xᵀ(p − y):";
  return [
    step > 0
      ? [`Step ${step}`, rule, `${prettyPoint(from?.x ?? [], 3)} →`, prettyPoint(to?.x ?? [], 3)]
      : ["Start", "b = 0"],
    [
      "Here",
      `loss ${pretty(to?.value ?? NaN, 6)};`,
      `weights p(1 − p) from ${pretty(Math.min(...weights), 2)} to ${pretty(Math.max(...weights), 2)}`,
    ],
  ];
}
