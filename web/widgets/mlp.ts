import { type TemplateResult, html } from "lit";
import { operationsOf } from "../experiments/learning/parameters.ts";
import { type MlpValues, mlp } from "../experiments/mlp/experiment.ts";
import type { MlpRun } from "../experiments/mlp/run.ts";
import { type Pair, withCommas } from "../experiments/parameters.ts";
import type { RemoteRun } from "../runtime/remote-run.ts";
import { extent } from "../ui/axis.ts";
import { textButton } from "../ui/buttons.ts";
import type { Host } from "../ui/element.ts";
import { columns, controls } from "../ui/layout.ts";
import { Panel } from "../ui/panel.ts";
import { Sketch } from "../ui/sketch.ts";
import type { Sheet } from "../ui/files.ts";
import type { TableOf } from "../ui/widget.ts";
import { workingTemplate } from "../ui/working.ts";
import { drawLoss } from "./parts/loss-chart.ts";
import { writtenPoints } from "./parts/points.ts";
import { NetworkWidget } from "./parts/network-widget.ts";

interface MlpScene extends ReturnType<MlpRun["backdrop"]> {
  values: MlpValues;
  result: Awaited<ReturnType<MlpRun["result"]>>;
  heights: Pair;
}

export default class MlpWidget extends NetworkWidget<TableOf<typeof mlp>, MlpRun, MlpScene> {
  private readonly fit = new Panel("chart");
  private readonly loss = new Panel("strip");
  private readonly units = new Panel("strip");
  /** The points of a stroke, which become data when it ends. */
  private drawn: Pair[] = [];
  private readonly sketch = new Sketch(this.fit, 7, (point) => {
    this.drawn.push(point);
    if (this.scene) this.drawFit(this.scene);
  });

  constructor(host: Host) {
    super(host, mlp);
    this.fit.released = () =>
      this.set({ points: writtenPoints([...(this.scene?.values.points ?? []), ...this.drawn.splice(0)]) });
  }

  protected override stepLimit({ values }: MlpScene): number {
    return values.steps;
  }

  protected override pace({ values, result }: MlpScene): number {
    return Math.min(
      1 + result.steps / 40,
      values.steps / 250,
      (result.backend === "webgpu" ? 1e10 : 1e9) / operationsOf(values),
    );
  }

  protected override isLight(values: MlpValues): boolean {
    return (operationsOf(values) + 1e6) * values.steps < 3e10;
  }

  protected override async compose(run: RemoteRun<MlpRun>, values: MlpValues): Promise<MlpScene> {
    const result = await run.call("result");
    const backdrop = await run.call("backdrop");
    const [low, high] = extent([backdrop.sample.y], { room: 0.3 });
    const kept = values.points.length > 0 ? this.scene?.heights : undefined;
    const holds = kept && backdrop.sample.y.every((y) => y >= kept[0] && y <= kept[1]);
    return { values, result, ...backdrop, heights: holds ? kept : [low, high] };
  }

  protected override template(scene: MlpScene | undefined): TemplateResult {
    const { form } = this;
    const isOwn = (scene?.values.points.length ?? 0) > 0;
    const { width = 0, depth = 0, batch = 0 } = scene?.values ?? {};
    return html`${form.text("table") ? "" : form.formula(scene?.mathML)}
    ${columns(
      [
        this.fit.template(
          "The points, and the network's curve.",
          [],
          form.shows("points") && !form.text("table") ? this.sketch.template() : "",
        ),
        this.transport(scene),
      ],
      [
        controls(
          ...["width", "depth", "activation", "method", "rate"].map((name) => form.control(name)),
          form.more(["batch", "steps", "biases", "interval", "count", "noise", "points", "backend", "seed"]),
        ),
        this.weightButtons(isOwn ? textButton("Clear my points", () => this.set({ points: "" })) : ""),
      ],
    )}
    ${columns([this.loss.template("The loss at each step.")], [this.units.template("Some units of the last hidden layer, as functions of x.")], { even: true })}
    ${this.verdict()}
    ${workingTemplate([
      [
        "Network",
        `${[1, ...Array<number>(depth).fill(width), 1].join("–")},`,
        `with ${withCommas(scene?.result.parameters ?? 0)} parameters`,
      ],
      [
        "A step",
        `takes ${batch} points,`,
        "runs them forward,",
        "runs the error's gradient back,",
        "and updates every parameter",
      ],
    ])}`;
  }

  protected override draw(scene: MlpScene): void {
    const { theme } = this;
    const { values, result, grid, units } = scene;
    this.drawFit(scene);
    const floor = { label: "noise variance", colour: theme.muted, width: 1, dash: [5, 4] };
    const variance = scene.truth && values.noise > 0 ? [values.noise ** 2] : [];
    const loss = drawLoss(
      this.loss,
      theme,
      result.history,
      values.steps,
      variance.length > 0 ? [floor] : [],
      variance,
    );
    for (const level of variance) loss.horizontal(level, floor);
    const plot = this.units.draw(theme, {
      x: { label: "x", domain: extent([grid], { room: 0 }) },
      y: { label: "output", domain: extent(result.curve ? units : []) },
      legend: [{ label: "units of the last hidden layer", colour: theme.series[1], width: 1.2 }],
    });
    if (result.curve)
      for (const unit of units) plot.curve(grid, unit, { colour: theme.series[1], width: 1.2, opacity: 0.7 });
  }

  protected override sheet({ result: { curve } }: MlpScene): Sheet {
    return { columns: ["x", "network"], rows: curve?.x.map((x, k) => [x, curve.y[k] ?? NaN]) ?? [] };
  }

  private drawFit({ values, sample, truth, grid, heights, result }: MlpScene): void {
    const { theme } = this;
    const data = {
      label: "data",
      colour: theme.ink,
      shape: "dot",
      size: 2.4,
      width: 0,
      opacity: 0.65,
    } as const;
    const network = { label: "network", colour: theme.series[0], width: 2.4 };
    const real = { label: "f", colour: theme.series[1], width: 1.2, dash: [5, 4] };
    const { features = [], target } = values.imported?.summary ?? {};
    const [x = "x", y = "y"] =
      target === undefined ? [] : [...features, target].map((name) => `${name}, standardised`);
    const plot = this.fit.draw(theme, {
      x: { label: x, domain: extent([grid], { room: 0 }) },
      y: { label: y, domain: heights },
      legend: [data, network, ...(truth ? [real] : [])],
    });
    const isReplaced = truth && this.drawn.length > 0;
    if (truth && !isReplaced) plot.curve(truth.x, truth.y, real);
    plot.marks([...(isReplaced ? [] : sample.x.map((x, k) => [x, sample.y[k] ?? NaN])), ...this.drawn], data);
    if (result.curve) plot.curve(result.curve.x, result.curve.y, network);
  }
}
