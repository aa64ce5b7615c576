import { type TemplateResult, html } from "lit";
import { type LeastSquaresValues, leastSquares } from "../experiments/least-squares/experiment.ts";
import type { LeastSquaresResult, LeastSquaresRun } from "../experiments/least-squares/run.ts";
import type { Pair } from "../experiments/parameters.ts";
import { coefficientNames } from "../experiments/table/parameters.ts";
import { type Axis, across, extent, stepAxis } from "../ui/axis.ts";
import type { SliderOptions } from "../ui/controls.ts";
import type { Host } from "../ui/element.ts";
import { pretty, prettyPoint, subscript, superscript } from "../ui/format.ts";
import { columns, controls } from "../ui/layout.ts";
import { type Handle, Panel } from "../ui/panel.ts";
import type { LegendEntry } from "../ui/plot.ts";
import type { Sheet } from "../ui/files.ts";
import { type Moment, TracedWidget } from "../ui/traced-widget.ts";
import type { TableOf } from "../ui/widget.ts";
import { type Line, symbol, tableTemplate, workingTemplate } from "../ui/working.ts";

interface FitScene {
  values: LeastSquaresValues;
  result: LeastSquaresResult;
  mathML: string;
  xs: number[];
  heights: Pair;
  backdrop: ReturnType<LeastSquaresRun["backdrop"]>;
  frame: ReturnType<LeastSquaresRun["frame"]>;
}

const DASHED = [5, 4];
const column = (rows: number[][], index: number) => rows.map((row) => row[index] ?? NaN);
const isOnFeatures = ({ data, imported }: LeastSquaresValues) =>
  imported !== undefined || data === "regression";
const powerName = (power: number) => ["1", "x"][power] ?? `x${superscript(power)}`;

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
    this.drawError(scene, steps);
    this.drawCoefficients(scene, steps);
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

  private drawError({ result, backdrop: { flow }, frame }: FitScene, steps: Axis): void {
    const { theme } = this;
    const { history } = result;
    const descent = { label: "descent", colour: theme.series[0], width: 2.4 };
    const smooth = { label: "gradient flow", colour: theme.ink, width: 1.2, dash: [2, 3] };
    const floor = { label: "closed form", colour: theme.series[1], dash: [8, 4] };
    // An exact fit's error is rounding, some thirty decades down, and would flatten the rest.
    const lowest =
      result.meanSquaredError > 1e-20 * (history.meanSquaredErrors[0] ?? 0) ? [result.meanSquaredError] : [];
    const plot = this.error.draw(theme, {
      x: steps,
      y: {
        label: "MSE (log scale)",
        domain: extent([history.meanSquaredErrors, lowest], { log: true }),
        log: true,
      },
      legend: [descent, smooth, floor],
    });
    plot.curve(history.steps, history.meanSquaredErrors, descent);
    plot.curve(flow.steps, flow.meanSquaredErrors, smooth);
    plot.horizontal(result.meanSquaredError, floor);
    plot.marks([[frame.step, frame.descent.meanSquaredError]], { ...descent, halo: true });
  }

  private drawCoefficients({ result, backdrop: { flow }, frame }: FitScene, steps: Axis): void {
    const { theme } = this;
    const { history, solution } = result;
    const descent = { label: "descent", colour: theme.series[0], width: 1.6 };
    const smooth = { label: "gradient flow", colour: theme.ink, width: 1.2, dash: [2, 3] };
    const plot = this.coefficients.draw(theme, {
      x: steps,
      y: {
        label: "coefficients",
        domain: extent(flow.coefficients, { room: 0.25 }),
      },
      legend: [descent, smooth],
    });
    solution.forEach((limit, j) => {
      plot.horizontal(limit, { colour: theme.series[1], width: 1, dash: DASHED, opacity: 0.7 });
      plot.curve(history.steps, history.coefficients[j] ?? [], descent);
      plot.curve(flow.steps, flow.coefficients[j] ?? [], smooth);
    });
    plot.vertical(frame.step, { colour: theme.muted, width: 1 });

    // Curves that end close together share a label.
    const labels: { y: number; names: string[] }[] = [];
    column(flow.coefficients, flow.steps.length - 1).forEach((value, j) => {
      const y = plot.y.pixel(value);
      const shared =
        labels.find((label) => Math.abs(label.y - y) < 13) ?? labels[labels.push({ y, names: [] }) - 1];
      shared?.names.push(`b${subscript(j)}`);
    });
    for (const { y, names } of labels)
      plot.pen.text(
        names.slice(0, 6).join(" ") + (names.length > 6 ? " …" : ""),
        [plot.area.left + plot.area.width - 14, y - 8],
        "right",
        theme.ink,
        true,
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

/** Rounding leaves what should be 0 at 1e-16 of the largest term. `reach` is the largest |x|. */
function tidied(coefficients: number[], reach: number): number[] {
  const terms = coefficients.map((value, j) => Math.abs(value) * reach ** j);
  return coefficients.map((value, j) => ((terms[j] ?? 0) < 1e-12 * Math.max(...terms) ? 0 : value));
}

function coefficientTable(scene: FitScene | undefined): TemplateResult {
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

function working(scene: FitScene | undefined): Line[] {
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
      html`needs <i>η</i> &lt; 1/<i>λ</i><sub>max</sub> = ${pretty(result.stabilityLimit, 5)};`,
      html`<i>λ</i><sub>max</sub>/<i>λ</i><sub>min</sub> =
        ${pretty(result.rank < result.solution.length ? Infinity : result.conditionNumber, 3)}`,
      ...(values.scaling ? [html`(<i>X</i> and <i>c</i> are scaled)`] : []),
    ],
  ];
}
