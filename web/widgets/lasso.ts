import { type TemplateResult, html } from "lit";
import { CREDITS } from "../experiments/data/credits.ts";
import { type LassoValues, lasso } from "../experiments/lasso/experiment.ts";
import type { LassoRun } from "../experiments/lasso/run.ts";
import { type Axis, extent } from "../ui/axis.ts";
import { textButton } from "../ui/buttons.ts";
import type { Host } from "../ui/element.ts";
import { pretty, typed } from "../ui/format.ts";
import { columns, controls } from "../ui/layout.ts";
import { Panel } from "../ui/panel.ts";
import { DASHES, GAP } from "../ui/pen.ts";
import { squareAround } from "../ui/plane.ts";
import type { Plot } from "../ui/plot.ts";
import type { Sheet } from "../ui/files.ts";
import { Memo } from "../ui/memo.ts";
import { type Moment, TracedWidget } from "../ui/traced-widget.ts";
import type { TableOf } from "../ui/widget.ts";
import { type Line, listed, workingTemplate } from "../ui/working.ts";
import { fitsTable } from "./parts/coefficients.ts";
import { endMark } from "./parts/paths.ts";

type LassoResult = ReturnType<LassoRun["result"]>;

interface LassoScene {
  values: LassoValues;
  result: LassoResult;
  ridge: ReturnType<LassoRun["ridge"]>;
  plane: ReturnType<LassoRun["plane"]>;
  frame: ReturnType<LassoRun["frame"]>;
}

const MOST_LISTED = 12;
const lambdaAxis = (lambdas: number[], label = "λ"): Axis => ({
  label: `${label} (log scale)`,
  domain: extent([lambdas], { log: true, room: 0.02 }),
  log: true,
});

export default class LassoWidget extends TracedWidget<
  TableOf<typeof lasso>,
  LassoResult,
  LassoRun,
  LassoScene
> {
  private readonly path = new Panel("chart");
  private readonly ridge = new Panel("chart");
  private readonly plane = new Panel("map");
  private readonly validation = new Panel("strip");
  private readonly ridgeMemo = new Memo<LassoScene["ridge"]>();

  constructor(host: Host) {
    super(host, lasso);
  }

  protected override stepLimit({ steps }: LassoValues): number {
    return steps;
  }

  protected override async compose(
    { whole, result, now }: Moment<LassoRun, LassoResult>,
    values: LassoValues,
  ): Promise<LassoScene> {
    const [ridge, plane, frame] = await Promise.all([
      this.ridgeMemo.get([{ ...values, lambda: 0 }], () => whole.call("ridge")),
      whole.call("plane", result.scaled),
      now.call("frame"),
    ]);
    return { values, result, ridge, plane, frame };
  }

  protected override template(scene: LassoScene | undefined): TemplateResult {
    const { form } = this;
    const { lambda = 1, largestLambda = 1 } = scene?.result ?? {};
    const handle = {
      label: "Penalty",
      at: [lambda, 0] as [number, number],
      horizontal: true,
      move: ([to = 0]: number[]) => this.set({ lambda: typed(to) }),
    };
    const slider = { min: Number(typed(largestLambda / 1e4)), max: Number(typed(largestLambda * 1.01)) };
    const isSimulated = form.text("data") === "simulated";
    return html`${columns(
      [this.path.template("Each lasso coefficient against the penalty.", scene ? [handle] : [])],
      [this.ridge.template("Each ridge coefficient against its penalty.")],
      { even: true },
    )}
    ${columns(
      [
        this.plane.template(
          "Two coefficients: the diamond of equal penalty, and the ellipse of equal error.",
        ),
        this.transport(),
      ],
      [
        this.validation.template("The cross-validated error against the penalty."),
        controls(
          form.control("lambda", { slider }),
          form.shows("lambda")
            ? textButton("Choose λ by cross-validation", () => this.set({ lambda: "cv" }))
            : "",
          form.control("method"),
          form.text("table")
            ? ""
            : isSimulated
              ? form.control("correlation")
              : html`<p class="note">${CREDITS.diabetes}</p>`,
          form.more([
            ...(form.text("table") ? [] : ["data", "points", "features", "noise"]),
            "folds",
            "seed",
            "steps",
          ]),
        ),
      ],
      { even: true },
    )}
    ${this.verdict()} ${workingTemplate(scene ? working(scene) : [])}
    ${fitsTable(scene?.values.imported, { lasso: scene?.result.solution }, "The penalty and the plots are for centred features of length 1.")}`;
  }

  protected override draw(scene: LassoScene): void {
    const { theme } = this;
    const { result, ridge, frame } = scene;
    const { lambdas, lasso: coefficients } = result.path;
    const domain = extent([...coefficients, ...ridge.coefficients]);
    const path = this.path.draw(theme, {
      x: lambdaAxis(lambdas),
      y: { label: "lasso coefficients", domain },
    });
    this.drawPaths(path, lambdas, coefficients, result.features);
    path.vertical(result.lambda, { colour: theme.ink, width: 1 });
    frame.coefficients.forEach(
      (value, j) =>
        value !== 0 &&
        path.marks([[result.lambda, value]], {
          colour: theme.series[j % 6] ?? theme.ink,
          size: 3,
          halo: true,
        }),
    );
    path.marks([[result.lambda, 0]], { colour: theme.ink, shape: "ring", size: 5 });
    this.drawPaths(
      this.ridge.draw(theme, {
        x: lambdaAxis(ridge.lambdas, "ridge's λ"),
        y: { label: "ridge coefficients", domain },
      }),
      ridge.lambdas,
      ridge.coefficients,
      result.features,
    );
    this.drawPlane(scene);
    this.drawValidation(result);
  }

  protected override sheet({ result: { features, path, validation } }: LassoScene): Sheet {
    return {
      columns: ["lambda", "cv_error", ...features],
      rows: path.lambdas.map((lambda, k) => [lambda, validation.errors[k] ?? NaN, ...(path.lasso[k] ?? [])]),
    };
  }

  /** The largest are named at the left, as far as there is room. */
  private drawPaths(plot: Plot, lambdas: number[], rows: number[][], names: string[]): void {
    const { theme } = this;
    const colourOf = (j: number) => theme.series[j % 6] ?? theme.ink;
    names.forEach((_, j) =>
      plot.curve(
        lambdas,
        rows.map((row) => row[j] ?? NaN),
        { colour: colourOf(j), dash: DASHES[Math.floor(j / 6) % 2], width: 1.4 },
      ),
    );
    const ends = (rows.at(-1) ?? []).map((y, j) => ({ name: names[j] ?? "", y, colour: colourOf(j) }));
    plot.names(ends.sort((a, b) => Math.abs(b.y) - Math.abs(a.y)).slice(0, 12), "left");
  }

  private drawPlane({ plane: { pair, ellipse, iterates, end }, result, frame }: LassoScene): void {
    const { theme } = this;
    const radius = end.reduce((sum, value) => sum + Math.abs(value), 0);
    const diamond = [
      [radius, 0],
      [0, radius],
      [-radius, 0],
      [0, -radius],
      [radius, 0],
    ];
    const outline = ellipse.filter((point) => point.every(Number.isFinite));
    const centre = [0, 1].map(
      (axis) => ((outline[0]?.[axis] ?? 0) + (outline[outline.length >> 1]?.[axis] ?? 0)) / 2,
    );
    const [left, right, bottom, top] = squareAround([...diamond, centre, ...iterates.slice(0, 2)], 0.2);
    const [x = "", y = ""] = pair.map((j) => result.features[j]);
    const penalty = { label: "equal ‖β‖₁", colour: theme.series[2], width: 1.5 };
    const error = { label: "equal error", colour: theme.series[1], dash: [7, 4] };
    const steps = { label: "steps", colour: theme.series[0], width: 1.5, size: 2.4 };
    const plot = this.plane.draw(theme, {
      x: { label: x, domain: [left, right] },
      y: { label: y, domain: [bottom, top] },
      map: true,
      legend: [penalty, error, steps],
    });
    plot.path([[left, 0], [right, 0], GAP, [0, bottom], [0, top]], { colour: theme.rule, width: 1 });
    plot.pen.polygon(
      diamond.map((corner) => plot.pixel(corner)),
      { ...penalty, opacity: 0.15 },
    );
    plot.path(diamond, penalty);
    plot.path(outline, error);
    plot.marks([centre], { ...error, shape: "cross", size: 3 });
    const sofar = [...iterates.slice(0, frame.step), pair.map((j) => frame.coefficients[j] ?? NaN)];
    plot.path(sofar, steps);
    plot.marks(sofar.slice(0, 30), steps);
    plot.marks(sofar.slice(-1), endMark(theme.series[0]));
  }

  private drawValidation({
    path: { lambdas },
    validation: { errors, standardErrors, best },
    lambda,
  }: LassoResult): void {
    const { theme } = this;
    const [low = [], high = []] = [-1, 1].map((sign) =>
      errors.map((error, k) => [lambdas[k] ?? NaN, error + sign * (standardErrors[k] ?? 0)]),
    );
    const curve = { label: "held out, ± one standard error", colour: theme.series[1] };
    const least = endMark(theme.series[0], "least");
    const plot = this.validation.draw(theme, {
      x: lambdaAxis(lambdas),
      y: { label: "squared error", domain: extent([errors], { log: true, room: 0.15 }), log: true },
      legend: [curve, least],
    });
    plot.pen.polygon(
      [...low, ...high.reverse()].map((point) => plot.pixel(point)),
      { ...curve, opacity: 0.18 },
    );
    plot.curve(lambdas, errors, curve);
    plot.vertical(lambda, { colour: theme.ink, width: 1 });
    plot.marks([[best, Math.min(...errors)]], least);
  }
}

function working({ values, result: { features, lambda }, frame }: LassoScene): Line[] {
  const kept = frame.coefficients.flatMap((value, j) =>
    value === 0 ? [] : [`${features[j] ?? ""} ${pretty(value)}`],
  );
  const zeros = frame.gradient.filter((_, j) => frame.coefficients[j] === 0).map(Math.abs);
  const rule =
    values.method === "proximal"
      ? ["β ← soft(β − η∇, ηλ),", `with η = ${pretty(frame.rate, 3)} and λ = ${pretty(lambda)}`]
      : ["each βⱼ ← soft(xⱼᵀrⱼ, λ/2) / ‖xⱼ‖²,", `with λ = ${pretty(lambda)}`];
  return [
    [`Step ${frame.step}`, ...rule],
    ["Not zero", ...listed(kept, MOST_LISTED)],
    [
      "At zero",
      zeros.length > 0 ? `the steepest slope of the error is ${pretty(Math.max(...zeros))},` : "none",
      zeros.length > 0 ? "and up to λ cannot move it" : "",
    ],
  ];
}
