import { type TemplateResult, html } from "lit";
import { type LeastSquaresValues, leastSquares } from "../experiments/least-squares/experiment.ts";
import type { LeastSquaresResult, LeastSquaresRun } from "../experiments/least-squares/run.ts";
import type { Pair } from "../experiments/parameters.ts";
import { coefficientNames } from "../experiments/table/imported.ts";
import { across, extent, stepAxis } from "../ui/axis.ts";
import type { SliderOptions } from "../ui/controls.ts";
import type { Host } from "../ui/element.ts";
import { pretty } from "../ui/format.ts";
import { columns, controls } from "../ui/layout.ts";
import { type Handle, Panel } from "../ui/panel.ts";
import type { LegendEntry } from "../ui/plot.ts";
import type { Sheet } from "../ui/files.ts";
import { type Moment, TracedWidget } from "../ui/traced-widget.ts";
import type { TableOf } from "../ui/widget.ts";
import { workingTemplate } from "../ui/working.ts";
import { drawCoefficients, drawError } from "./least-squares/progress.ts";
import { type FitScene, isOnFeatures } from "./least-squares/scene.ts";
import { column } from "../experiments/lists.ts";
import { coefficientTable, working } from "./least-squares/working.ts";

export default class LeastSquaresWidget extends TracedWidget<
  TableOf<typeof leastSquares>,
  LeastSquaresResult,
  LeastSquaresRun,
  FitScene
> {
  private readonly fit = new Panel("chart");
  private readonly error = new Panel("strip");
  private readonly coefficients = new Panel("strip");

  constructor(host: Host) {
    super(host, leastSquares);
    this.fit.released = () => {
      this.refresh(true);
    };
  }

  protected override stepLimit({ steps }: LeastSquaresValues): number {
    return steps;
  }

  protected override async compose(
    { whole, result, now }: Moment<LeastSquaresRun, LeastSquaresResult>,
    values: LeastSquaresValues,
  ): Promise<FitScene> {
    // The axes hold still while an end of the interval is dragged.
    const held = this.fit.dragging ? this.scene : undefined;
    const xs = held?.xs ?? across(extent([values.interval], { room: 0.2 }), 240);
    const [mathML, backdrop, frame] = await Promise.all([
      whole.call("mathML"),
      whole.call("backdrop", xs),
      now.call("frame", xs),
    ]);
    return {
      values,
      result,
      mathML,
      xs,
      backdrop,
      frame,
      heights: held?.heights ?? extent([backdrop.sample.y, [0]], { room: 0.3 }),
    };
  }

  protected override template(scene: FitScene | undefined): TemplateResult {
    const { form } = this;
    const hasTable = form.text("table") !== "";
    const isRegression = hasTable || form.text("data") === "regression";
    const description =
      "The points, the closed-form fit and descent's fit. The table has their coefficients.";
    const settings = controls(
      form.control("rate", rateOptions(scene)),
      form.control("steps"),
      hasTable ? "" : form.control(isRegression ? "features" : "degree"),
      form.control("scaling"),
      hasTable ? "" : form.more(["data", "interval", "points", "noise", "seed"]),
    );
    return html`${isRegression ? "" : form.formula(scene?.mathML)}
    ${columns([this.fit.template(description, scene ? this.handles(scene) : []), this.transport()], [settings, coefficientTable(scene)])}
    ${columns(
      [this.error.template("The mean squared error at each step, for descent and the gradient flow.")],
      [this.coefficients.template("Each coefficient at each step, for descent and the gradient flow.")],
      { even: true },
    )}
    ${this.verdict()} ${workingTemplate(working(scene))}`;
  }

  protected override draw(scene: FitScene): void {
    const steps = stepAxis(scene.result.steps);
    if (isOnFeatures(scene.values)) this.drawPredictions(scene);
    else this.drawFit(scene);
    drawError(this.error, this.theme, scene, steps);
    drawCoefficients(this.coefficients, this.theme, scene, steps);
  }

  protected override sheet({ values, result }: FitScene): Sheet {
    const { history } = result;
    return {
      columns: [
        "fit",
        "step",
        "mean_squared_error",
        ...(coefficientNames(values.imported) ?? result.solution.map((_, j) => `b${j}`)),
      ],
      rows: [
        ["closed form", "", result.meanSquaredError, ...result.solution],
        ...history.steps.map((step, i) => [
          "descent",
          step,
          history.meanSquaredErrors[i] ?? NaN,
          ...column(history.coefficients, i),
        ]),
      ],
    };
  }

  private handles({ values, heights }: FitScene): Handle[] {
    if (isOnFeatures(values)) return [];
    const [from, to] = values.interval;
    const gap = (to - from) / 50;
    const end = (label: string, x: number, moved: (x: number) => Pair): Handle => ({
      label,
      at: [x, heights[0] + 0.07 * (heights[1] - heights[0])],
      horizontal: true,
      move: ([target]) => {
        const next = moved(target);
        if (next[1] - next[0] > gap)
          this.set({
            interval: next
              .map((value) => (Math.abs(value) === Math.PI ? `${value < 0 ? "-" : ""}pi` : value))
              .join(","),
          });
      },
    });
    return [
      end("Left end of the interval", from, (x) => [x, to]),
      end("Right end of the interval", to, (x) => [from, x]),
    ];
  }

  private drawFit(scene: FitScene): void {
    const { theme } = this;
    const { xs, backdrop, frame, result } = scene;
    const points: LegendEntry = {
      label: "points",
      colour: theme.muted,
      shape: "dot",
      size: result.points < 30 ? 4 : 1.9,
      width: 0,
    };
    const exact = {
      label: `closed form, MSE ${pretty(result.meanSquaredError, 3)}`,
      colour: theme.series[1],
      dash: [8, 4],
    };
    const iterated = {
      label: `descent, MSE ${pretty(frame.descent.meanSquaredError, 3)}`,
      colour: theme.series[0],
      width: 2.4,
    };
    const plot = this.fit.draw(theme, {
      x: { label: "x", domain: extent([xs], { room: 0 }) },
      y: { label: "y", domain: scene.heights },
      legend: [exact, iterated, points],
    });
    plot.curve(xs, backdrop.truth, { colour: theme.rule, width: 1 });
    plot.marks(
      backdrop.sample.x.map((x, i) => [x, backdrop.sample.y[i] ?? NaN]),
      points,
    );
    plot.curve(xs, frame.curve, iterated);
    plot.curve(xs, backdrop.closedForm, exact);
    for (const { at } of this.handles(scene)) {
      plot.vertical(at[0], { colour: theme.muted, width: 1, dash: [2, 3] });
      plot.marks([at], { colour: theme.ink, shape: "ring", size: 6, halo: true });
    }
  }

  private drawPredictions({ values, backdrop, frame, result }: FitScene): void {
    const { theme } = this;
    const { y } = backdrop.sample;
    const domain = extent([y]);
    const exact: LegendEntry = {
      label: `closed form, MSE ${pretty(result.meanSquaredError, 3)}`,
      colour: theme.series[1],
      shape: "ring",
      size: 4,
      width: 0,
    };
    const iterated: LegendEntry = {
      label: `descent, MSE ${pretty(frame.descent.meanSquaredError, 3)}`,
      colour: theme.series[0],
      shape: "dot",
      size: 2.4,
      width: 0,
    };
    const plot = this.fit.draw(theme, {
      x: { label: `observed ${values.imported?.summary.target ?? "y"}`, domain },
      y: { label: "predicted", domain },
      legend: [exact, iterated],
    });
    plot.curve(domain, domain, { colour: theme.rule, width: 1 });
    plot.marks(
      y.map((value, i) => [value, backdrop.closedForm[i] ?? NaN]),
      exact,
    );
    plot.marks(
      y.map((value, i) => [value, frame.curve[i] ?? NaN]),
      iterated,
    );
  }
}

/** The slider spans the two decades that hold the stability limit. */
function rateOptions(scene: FitScene | undefined): SliderOptions {
  if (!scene) return { mark: { value: NaN, label: "" } };
  const limit = scene.result.stabilityLimit;
  const max = 10 ** Math.ceil(Math.log10(1.1 * limit));
  return { slider: { min: max / 100, max }, mark: { value: limit, label: `limit ${pretty(limit, 5)}` } };
}
