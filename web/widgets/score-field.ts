import { type TemplateResult, html } from "lit";
import { operationsOf } from "../experiments/learning/parameters.ts";
import type { Pair } from "../experiments/parameters.ts";
import { REACH, type ScoreFieldValues, scoreField } from "../experiments/score-field/experiment.ts";
import type { ScoreFieldRun } from "../experiments/score-field/run.ts";
import type { RemoteRun } from "../runtime/remote-run.ts";
import { textButton } from "../ui/buttons.ts";
import type { Host } from "../ui/element.ts";
import { columns, controls } from "../ui/layout.ts";
import { Panel } from "../ui/panel.ts";
import { Sketch } from "../ui/sketch.ts";
import type { Sheet } from "../ui/files.ts";
import type { TableOf } from "../ui/widget.ts";
import { type Line, workingTemplate } from "../ui/working.ts";
import { drawLoss } from "./parts/loss-chart.ts";
import { writtenPoints } from "./parts/points.ts";
import { scoreWorking } from "./parts/score-working.ts";
import { NetworkWidget } from "./parts/network-widget.ts";

interface FieldScene {
  values: ScoreFieldValues;
  result: Awaited<ReturnType<ScoreFieldRun["result"]>>;
}

const LONGEST_ARROW = 0.36;

export default class ScoreFieldWidget extends NetworkWidget<
  TableOf<typeof scoreField>,
  ScoreFieldRun,
  FieldScene
> {
  private readonly plane = new Panel("map");
  private readonly loss = new Panel("strip");
  /** The points of a stroke, which become data when it ends. */
  private drawn: Pair[] = [];
  private readonly sketch = new Sketch(this.plane, 9, (point) => {
    this.drawn.push(point);
    if (this.scene) this.drawField(this.scene);
  });

  constructor(host: Host) {
    super(host, scoreField);
    this.plane.released = () =>
      this.set({ points: writtenPoints([...this.keptPoints(), ...this.drawn.splice(0)]) });
  }

  protected override stepLimit({ values }: FieldScene): number {
    return values.steps;
  }

  protected override pace({ values, result }: FieldScene): number {
    return result.moves > 0 || result.steps >= values.steps
      ? values.moves / 200
      : Math.min(1 + result.steps / 30, values.steps / 150, 2e9 / operationsOf(values));
  }

  protected override isLight(values: ScoreFieldValues): boolean {
    return (
      operationsOf(values) * (values.steps + (values.moves * values.particles) / 3 / values.batch) < 3e10
    );
  }

  protected override async compose(
    run: RemoteRun<ScoreFieldRun>,
    values: ScoreFieldValues,
  ): Promise<FieldScene> {
    return { values, result: await run.call("result") };
  }

  protected override template(scene: FieldScene | undefined): TemplateResult {
    const { form } = this;
    return html`${columns(
      [
        this.plane.template(
          "The data, the exact and learned scores, and the particles.",
          [],
          form.shows("points") ? this.sketch.template() : "",
        ),
        this.transport(scene),
      ],
      [
        this.loss.template("The loss at each step."),
        controls(
          form.control("sigma"),
          form.control("step"),
          form.control("annealed"),
          form.more([
            "largest",
            "particles",
            "moves",
            "width",
            "depth",
            "activation",
            "method",
            "rate",
            "batch",
            "steps",
            "points",
            "backend",
            "seed",
          ]),
        ),
        this.weightButtons(textButton("Release particles", () => this.skipAhead())),
        html`<p class="note">Draw on the plot for your own data. Further strokes add to it.</p>`,
      ],
    )}
    ${this.verdict()} ${workingTemplate(scene ? [...scoreWorking(scene), shares(scene)] : [])}`;
  }

  protected override draw(scene: FieldScene): void {
    this.drawField(scene);
    drawLoss(this.loss, this.theme, scene.result.history, scene.values.steps);
  }

  protected override sheet({ result }: FieldScene): Sheet {
    return { columns: ["x", "y"], rows: result.solution };
  }

  /** The first stroke replaces a preset's data. */
  private keptPoints(): number[][] {
    return this.form.text("points") === this.form.original("points") ? [] : (this.scene?.values.points ?? []);
  }

  private drawField({ values, result: { field, solution, moves } }: FieldScene): void {
    const { theme } = this;
    const data = { label: "data", colour: theme.ink, shape: "square", size: 2, width: 0 } as const;
    const exact = { label: "exact", colour: theme.rule, width: 3 };
    const learned = { label: "learned", colour: theme.series[1], width: 1.1 };
    const particles = {
      label: "particles",
      colour: theme.series[0],
      shape: "dot",
      size: 2,
      width: 0,
      opacity: 0.75,
    } as const;
    const domain: Pair = [-REACH, REACH];
    const plot = this.plane.draw(theme, {
      x: { label: "x", domain },
      y: { label: "y", domain },
      map: true,
      legend: [data, exact, learned, particles],
    });
    // An arrow's length levels off, since the score grows without limit away from the data.
    const arrows = (scores: number[][]) =>
      field.points.map(([x = 0, y = 0], k): [Pair, Pair] => {
        const [across = 0, up = 0] = scores[k] ?? [];
        const factor = LONGEST_ARROW / Math.hypot(across, up, 1 / values.sigma);
        return [
          [x, y],
          [x + factor * across, y + factor * up],
        ];
      });
    plot.path(
      arrows(field.exact).flatMap((ends) => [...ends, [NaN, NaN]]),
      exact,
    );
    plot.arrows(arrows(field.learned), learned);
    if (moves > 0) plot.marks(solution, particles);
    plot.marks(this.drawn.length > 0 ? [...this.keptPoints(), ...this.drawn] : values.points, data);
  }
}

function shares({ values, result }: FieldScene): Line {
  const share = (points: number[][]) =>
    `${((100 * points.filter(([x = 0]) => x < 0).length) / points.length).toFixed(0)}%`;
  const particles = result.moves > 0 ? [`and ${share(result.solution)} of the particles`] : [];
  return ["Left of x = 0", `${share(values.points)} of the data`, ...particles];
}
