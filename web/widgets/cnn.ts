import { type TemplateResult, html } from "lit";
import { type CnnValues, EXAMPLES, cnn, stepsOf } from "../experiments/cnn/experiment.ts";
import type { CnnRun } from "../experiments/cnn/run.ts";
import { CREDITS } from "../experiments/data/credits.ts";
import type { RemoteRun } from "../runtime/remote-run.ts";
import { textButton } from "../ui/buttons.ts";
import type { Host } from "../ui/element.ts";
import { columns, controls } from "../ui/layout.ts";
import { Panel } from "../ui/panel.ts";
import { Sketch } from "../ui/sketch.ts";
import type { Sheet } from "../ui/files.ts";
import type { TableOf } from "../ui/widget.ts";
import { type Inside, drawConfusion, drawInside, drawMistakes, drawReading } from "./cnn/pictures.ts";
import { drawLoss, lossSheet } from "./parts/loss-chart.ts";
import { NetworkWidget } from "./parts/network-widget.ts";

interface CnnScene {
  values: CnnValues;
  result: Awaited<ReturnType<CnnRun["result"]>>;
  inside: Inside;
}

/** Until it has trained or been tested, there is no loss or mistake to show. */
const hasRecord = ({ result }: Pick<CnnScene, "result">) => result.steps > 0 || result.test !== undefined;

export default class CnnWidget extends NetworkWidget<TableOf<typeof cnn>, CnnRun, CnnScene> {
  private readonly pad = new Panel("chart");
  private readonly reading = new Panel("strip");
  private readonly inside = new Panel("map");
  private readonly loss = new Panel("strip");
  private readonly confusion = new Panel("map");
  private readonly mistakes = new Panel("strip");
  /** The drawing's text, ahead of the scene while a stroke goes on. */
  private strokes = "";
  private readonly sketch = new Sketch(this.pad, 6, (point, isFirst) => {
    if (isFirst) this.strokes = EXAMPLES.includes(this.form.text("drawing")) ? "" : this.form.text("drawing");
    this.strokes += `${this.strokes ? (isFirst ? " | " : "; ") : ""}${point.map(Math.round).join(",")}`;
    this.set({ drawing: this.strokes });
  });

  constructor(host: Host) {
    super(host, cnn);
  }

  protected override stepLimit({ values }: CnnScene): number {
    return stepsOf(values);
  }

  protected override pace({ values, result }: CnnScene): number {
    return Math.min(1 + result.steps / 4, (result.backend === "webgpu" ? 12_800 : 1024) / values.batch);
  }

  protected override isLight(): boolean {
    return false;
  }

  protected override async compose(run: RemoteRun<CnnRun>, values: CnnValues): Promise<CnnScene> {
    const [result, inside] = await Promise.all([run.call("result"), run.call("read", values.drawing)]);
    return { values, result: { ...result, reading: inside.reading }, inside };
  }

  protected override template(scene: CnnScene | undefined): TemplateResult {
    const { form } = this;
    const { reading, downloaded = 0 } = scene?.result ?? {};
    const example = EXAMPLES[(EXAMPLES.indexOf(form.text("drawing")) + 1) % EXAMPLES.length] ?? "";
    const chance = reading && (100 * (reading.probabilities[reading.digit] ?? NaN)).toFixed(0);
    const padButtons = html`<div class="chips">
      ${textButton("Clear", () => this.set({ drawing: "" }))}
      ${textButton("An example", () => this.set({ drawing: example }))}
      <span role="status"
        >${reading ? html`It reads <b>${reading.digit}</b>, ${chance}% sure.` : "Draw a digit."}</span
      >
    </div>`;
    const download = html`<label class="chips"
      >Digits downloaded <progress value=${downloaded}></progress
    ></label>`;
    return html`${columns(
      [
        this.pad.template("The pad, with your drawing.", [], this.sketch.template()),
        padButtons,
        this.reading.template("The probability of each digit."),
      ],
      [
        this.inside.template("The network's filters, and what they find in the drawing."),
        controls(form.control("weights")),
      ],
      { even: true },
    )}
    ${this.transport(scene)} ${this.verdict()}
    ${columns(
      [
        controls(
          form.control("method"),
          form.control("rate"),
          form.more(["batch", "epochs", "backend", "seed", "drawing"]),
        ),
      ],
      [
        this.weightButtons(textButton("Test on 10,000 digits", () => this.skipAhead())),
        html`<p class="note">${CREDITS.mnist}</p>`,
        downloaded > 0 ? download : "",
      ],
      { even: true },
    )}
    ${scene && hasRecord(scene) ? this.record() : ""}`;
  }

  private record(): TemplateResult {
    return columns(
      [
        this.loss.template("The loss, and the share of test digits misread, at each step."),
        this.mistakes.template("Some test digits that were misread."),
      ],
      [this.confusion.template("How often each test digit was read as each other.")],
      { even: true },
    );
  }

  protected override draw({ values, result, inside }: CnnScene): void {
    const { theme } = this;
    const pad = this.pad.draw(theme, {
      x: { label: "", domain: [-20, 120] },
      y: { label: "", domain: [100, 0] },
      bare: true,
    });
    pad.box([-20, 120, 0, 100], { colour: theme.grid });
    Object.assign(pad.pen.context, { lineCap: "round", lineJoin: "round" });
    for (const stroke of values.drawing)
      pad.path([...stroke, ...stroke.slice(-1)], { colour: theme.ink, width: 9 });
    drawReading(this.reading, theme, inside);
    drawInside(this.inside, theme, inside);
    if (!hasRecord({ result })) return;

    const errors = result.accuracies.map(([step = 0, accuracy = NaN]) => [step, 1 - accuracy]);
    const style = {
      label: "share of test digits misread",
      colour: theme.series[1],
      shape: "dot",
      size: 2.5,
      width: 1.5,
    } as const;
    const plot = drawLoss(
      this.loss,
      theme,
      result.history,
      stepsOf(values),
      [style],
      [0.02, 2.3, ...errors.map(([, error = NaN]) => error)],
    );
    plot.path(errors, style);
    plot.marks(errors, style);
    drawConfusion(this.confusion, theme, result.test?.confusion);
    drawMistakes(this.mistakes, theme, inside.mistakes);
  }

  protected override sheet({ result }: CnnScene): Sheet {
    return lossSheet(result.history);
  }
}
