import { type TemplateResult, html } from "lit";
import {
  type LogisticRegressionValues,
  logisticRegression,
} from "../experiments/logistic-regression/experiment.ts";
import type { LogisticRegressionRun } from "../experiments/logistic-regression/run.ts";

import { coefficientNames } from "../experiments/table/imported.ts";
import { extent } from "../ui/axis.ts";
import type { Host } from "../ui/element.ts";
import { pretty, prettyPoint, subscript } from "../ui/format.ts";
import { columns, controls } from "../ui/layout.ts";
import { Panel } from "../ui/panel.ts";
import { Plane, squareAround } from "../ui/plane.ts";
import type { LegendEntry, Plot } from "../ui/plot.ts";
import type { Sheet } from "../ui/files.ts";
import { Ground, type Terrain } from "../ui/terrain.ts";
import { type Moment, TracedWidget } from "../ui/traced-widget.ts";
import type { TableOf } from "../ui/widget.ts";
import { type Line, tableTemplate, workingTemplate } from "../ui/working.ts";
import { drawPaths, pathSheet, runStyle } from "./parts/paths.ts";
import { PointEditor, classStyles, homeOf } from "./parts/points.ts";

type FitResult = ReturnType<LogisticRegressionRun["result"]>;

interface LogisticScene {
  values: LogisticRegressionValues;
  result: FitResult;
  frame: ReturnType<LogisticRegressionRun["frame"]>;
  /** Only for points in the plane. */
  chances: Terrain | undefined;
  slice: Terrain;
  /** Where p = ½. */
  line: number[][];
}

const CLASSES: [string, string] = ["0", "1"];
const slopesOf = (b: number[]) => (b.length > 2 ? b.slice(1, 3) : b);
const isInPlane = ({ data, imported }: LogisticRegressionValues) => data === "points" && !imported;

export default class LogisticWidget extends TracedWidget<
  TableOf<typeof logisticRegression>,
  FitResult,
  LogisticRegressionRun,
  LogisticScene
> {
  private readonly editor = new PointEditor(
    CLASSES,
    () => this.scene?.values.points ?? [],
    (points) => this.set({ points }),
    () => this.render(),
  );
  private readonly plane = new Plane({
    look: (view) => this.set({ view }),
    fit: () => this.scene && homeOf(this.scene.values.points),
    tap: (at) => this.editor.tap(at),
  });
  private readonly curve = new Panel("map");
  private readonly slice = new Ground(new Panel("map"));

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
    const centre = (values.imported ? undefined : result.optimum?.coefficients) ?? result.scaled;
    const around = squareAround([[0, 0], slopesOf(centre)], 0.5);
    const window = values.view ?? held ?? homeOf(values.points);
    const [chances, slice, line] = await Promise.all([
      isInPlane(values)
        ? this.plane.ground.shade(frame.to.x, window, theme.classes, theme, (...args) =>
            whole.call("probabilities", frame.to.x, ...args),
          )
        : undefined,
      this.slice.shade(
        [values.data, values.points, values.seed, values.imported?.id, centre],
        around,
        theme.terrain,
        theme,
        (...args) => whole.call("slice", centre, ...args),
      ),
      isInPlane(values) ? whole.call("boundary", frame.to.x, window) : [],
    ]);
    return { values, result, frame, chances, slice, line };
  }

  protected override template(scene: LogisticScene | undefined): TemplateResult {
    const { form } = this;
    const isPlane = !scene || isInPlane(scene.values);
    const picture = isPlane
      ? [
          this.plane.template("The points over the fitted probabilities.", this.editor.handles()),
          this.editor.template(),
          "",
        ]
      : ["", "", this.curve.template("Each row's class against its linear predictor.")];
    return html`${columns(picture, [this.slice.panel.template("The loss over the two slopes, with the path."), this.transport()])}
    ${columns([controls(form.control("method"), form.control("rate"), form.control("steps"), form.text("table") ? "" : form.more(["data", "points", "seed", "view"]))], [coefficientTable(scene)])}
    ${this.verdict()} ${workingTemplate(working(scene))}`;
  }

  protected override draw({ values, result, frame, chances, slice, line }: LogisticScene): void {
    const { theme } = this;
    const classes = classStyles(theme, CLASSES);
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
      const plot = this.plane.draw(theme, chances, "p", [...legend, boundary], { x: "x₁", y: "x₂" });
      plot.path(line, boundary);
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
    const [x = "β₁", y = "β₂"] =
      coefficientNames(values.imported)
        ?.slice(result.scaled.length > 2 ? 1 : 0)
        .map((name) => `${name}, standardised`) ?? [];
    const style = runStyle(theme, 0, "path, on a slice through its end");
    drawPaths(
      this.slice.draw(theme, slice, { x, y, height: "loss" }, [style]),
      [{ run: result, detail: frame, style }],
      slopesOf,
    );
  }

  protected override sheet({ values, result }: LogisticScene): Sheet {
    const rows = coefficientNames(values.imported)?.map((name, j) => [
      name,
      result.solution[j] ?? NaN,
      result.optimum?.standardErrors[j] ?? "",
    ]);
    if (rows) return { columns: ["name", "coefficient", "standard_error"], rows };
    return pathSheet(
      [result],
      result.solution.map((_, j) => `b${j}`),
    );
  }
}

function coefficientTable(scene: LogisticScene | undefined): TemplateResult {
  const { optimum, truth = [] } = scene?.result ?? {};
  const lists = [
    scene?.frame.coefficients ?? [NaN, NaN, NaN],
    optimum?.coefficients,
    optimum?.standardErrors,
    ...(truth.length > 0 ? [truth] : []),
  ];
  const rows = (lists[0] ?? []).map((_, j) => [
    coefficientNames(scene?.values.imported)?.[j] ?? `β${subscript(j)}`,
    ...lists.map((list) => (Number.isFinite(list?.[j]) ? pretty(list?.[j] ?? NaN) : "–")),
  ]);
  return tableTemplate(
    "Coefficients",
    ["", "now", "optimum", "std. error", "truth"].slice(0, lists.length + 1),
    rows,
  );
}

function working(scene: LogisticScene | undefined): Line[] {
  const { step = 0, from, to, weightRange: [least = NaN, most = NaN] = [] } = scene?.frame ?? {};
  const rule = scene?.values.method === "newton" ? "β ← β + η (XᵀWX)⁻¹ Xᵀ(y − p):" : "with ∇ = Xᵀ(p − y):";
  return [
    step > 0
      ? [`Step ${step}`, rule, `${prettyPoint(from?.x ?? [], 3)} →`, prettyPoint(to?.x ?? [], 3)]
      : ["Start", "β = 0"],
    [
      "Here",
      `loss ${pretty(to?.value ?? NaN, 6)};`,
      `weights p(1 − p) from ${pretty(least, 2)} to ${pretty(most, 2)}`,
    ],
  ];
}
