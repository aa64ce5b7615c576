import { type TemplateResult, html } from "lit";
import { type SgdValues, sgd, withRows } from "../experiments/sgd/experiment.ts";
import type { SgdRun } from "../experiments/sgd/run.ts";
import { withCommas } from "../experiments/parameters.ts";
import type { Host } from "../ui/element.ts";
import { pretty, prettyPoint } from "../ui/format.ts";
import { columns, controls } from "../ui/layout.ts";
import { Panel } from "../ui/panel.ts";
import { squareAround } from "../ui/plane.ts";
import type { LegendEntry } from "../ui/plot.ts";
import type { Sheet } from "../ui/files.ts";
import { Memo } from "../ui/memo.ts";
import { type Moment, TracedWidget } from "../ui/traced-widget.ts";
import type { TableOf } from "../ui/widget.ts";
import { type Line, workingTemplate } from "../ui/working.ts";
import { fitsTable } from "./parts/coefficients.ts";
import { drawProgress, endMark, runStyle } from "./parts/paths.ts";

type SgdResult = ReturnType<SgdRun["result"]>;

interface SgdScene {
  values: SgdValues;
  result: SgdResult;
  frame: ReturnType<SgdRun["frame"]>;
  fullBatch: number[];
}

export default class SgdWidget extends TracedWidget<TableOf<typeof sgd>, SgdResult, SgdRun, SgdScene> {
  private readonly chart = new Panel("chart");
  private readonly cloud = new Panel("chart");
  private readonly comparison = new Memo<number[]>();

  constructor(host: Host) {
    super(host, sgd);
  }

  protected override stepLimit(values: SgdValues): number {
    const { epochs, points, batch } = withRows(values);
    return epochs * Math.floor(points / batch);
  }

  protected override async compose(
    { whole, result, now }: Moment<SgdRun, SgdResult>,
    values: SgdValues,
  ): Promise<SgdScene> {
    const [frame, fullBatch] = await Promise.all([
      now.call("frame"),
      this.comparison.get([{ ...values, batch: 0, schedule: "" }], () => whole.call("fullBatch")),
    ]);
    return { values: withRows(values), result, frame, fullBatch };
  }

  protected override template(scene: SgdScene | undefined): TemplateResult {
    const { form } = this;
    const { step = 0, rate = NaN, full = [], batches = [], excess = NaN } = scene?.frame ?? {};
    const firstTwo = (vector: number[] = []) => prettyPoint(vector.slice(0, 2), 3).replace(")", ", …)");
    const lines: Line[] = [
      [`Step ${step}`, "b ← b − η g, with g from one batch", `and η = ${pretty(rate, 3)}`],
      ["Gradient", `of one batch ${firstTwo(batches[0])};`, `of all rows ${firstTwo(full)}`],
      ["Here", `the error is ${pretty(excess, 3)} above its least`],
    ];
    return html`${columns([this.chart.template("The excess error against the rows read.")], [this.cloud.template("The gradients of many batches at the current point, about the full gradient.")])}
    ${this.transport()}
    ${columns([controls(form.control("batch", { slider: { min: 1, max: scene?.values.points ?? 5000 } }), form.control("rate"))], [controls(form.control("schedule"), form.control("epochs"))], { even: true })}
    ${controls(form.more(form.text("table") ? ["seed"] : ["points", "features", "noise", "seed"]))}
    ${this.verdict()} ${workingTemplate(lines)}
    ${fitsTable(scene?.values.imported, { "SGD, at its end": scene?.result.solution, "closed form": scene?.result.closedForm }, "The steps are taken on standardised features.")}`;
  }

  protected override draw({ values, result: { history }, frame, fullBatch }: SgdScene): void {
    const { theme } = this;
    const rowsAt = (steps: number[], batch: number) => steps.map((step) => step * batch);
    drawProgress(
      this.chart,
      theme,
      [
        {
          style: { ...runStyle(theme, 0, `batches of ${withCommas(values.batch)}`), width: 1.2 },
          xs: rowsAt(history.steps, values.batch),
          ys: history.excess,
          now: [frame.step * values.batch, frame.excess],
        },
        {
          style: runStyle(theme, 1, "all rows each step"),
          xs: rowsAt([...fullBatch.keys()], values.points),
          ys: fullBatch,
          now: [],
        },
      ],
      { x: "rows read", y: "excess error" },
    );

    const batches: LegendEntry = {
      label: "batch gradients",
      colour: theme.series[0],
      shape: "dot",
      size: 2.4,
      width: 0,
      opacity: 0.7,
    };
    const full = endMark(theme.series[1], "full gradient");
    const zero: LegendEntry = { label: "zero", colour: theme.ink, shape: "cross", size: 5, width: 0 };
    const [left, right, bottom, top] = squareAround([[0, 0], ...frame.batches], 0.08);
    const plot = this.cloud.draw(theme, {
      x: { label: "first component", domain: [left, right] },
      y: { label: "second component", domain: [bottom, top] },
      legend: [batches, full, zero],
    });
    plot.marks(frame.batches, batches);
    plot.path([[0, 0], frame.full], { colour: full.colour, width: 1.5 });
    plot.marks([frame.full], full);
    plot.marks([[0, 0]], zero);
  }

  protected override sheet({ values, result: { history } }: SgdScene): Sheet {
    return {
      columns: ["step", "rows_read", "excess_error"],
      rows: history.steps.map((step, i) => [step, step * values.batch, history.excess[i] ?? NaN]),
    };
  }
}
