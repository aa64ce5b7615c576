import { type TemplateResult, html } from "lit";
import { CREDITS } from "../experiments/data/credits.ts";
import { type DigitGeneratorValues, digitGenerator } from "../experiments/digit-generator/experiment.ts";
import type { DigitGeneratorRun } from "../experiments/digit-generator/run.ts";
import type { RemoteRun } from "../runtime/remote-run.ts";
import { textButton } from "../ui/buttons.ts";
import type { Host } from "../ui/element.ts";
import { columns, controls } from "../ui/layout.ts";
import { Panel } from "../ui/panel.ts";
import type { Sheet } from "../ui/files.ts";
import type { TableOf } from "../ui/widget.ts";
import { workingTemplate } from "../ui/working.ts";
import { drawLoss } from "./parts/loss-chart.ts";
import { scoreWorking } from "./parts/score-working.ts";
import { drawTiles, shade } from "./parts/tiles.ts";
import { NetworkWidget } from "./parts/network-widget.ts";

interface GeneratorScene {
  values: DigitGeneratorValues;
  result: Awaited<ReturnType<DigitGeneratorRun["result"]>>;
  /** Each sample's nearest training digit. */
  neighbours: number[][];
}

const MOST_SHOWN = 100;
const PAIRS_ACROSS = 7;

export default class DigitGeneratorWidget extends NetworkWidget<
  TableOf<typeof digitGenerator>,
  DigitGeneratorRun,
  GeneratorScene
> {
  private readonly samples = new Panel("tall");
  private readonly loss = new Panel("strip");

  constructor(host: Host) {
    super(host, digitGenerator);
  }

  protected override stepLimit({ values }: GeneratorScene): number {
    return values.steps || values.moves;
  }

  protected override pace({ values, result }: GeneratorScene): number {
    const isSampling = result.moves > 0 || result.steps >= values.steps;
    return isSampling
      ? Math.min(2 + result.moves / 20, values.moves / 60)
      : result.backend === "webgpu"
        ? 256
        : 16;
  }

  protected override isLight(): boolean {
    return false;
  }

  protected override async compose(
    run: RemoteRun<DigitGeneratorRun>,
    values: DigitGeneratorValues,
  ): Promise<GeneratorScene> {
    const result = await run.call("result");
    return {
      values,
      result,
      neighbours: await run.call(
        "rows",
        result.nearest.slice(0, MOST_SHOWN).map(([row = 0]) => row),
      ),
    };
  }

  protected override template(scene: GeneratorScene | undefined): TemplateResult {
    const { form } = this;
    return html`${columns(
      [this.samples.template("Each sample, beside the training digit nearest to it.")],
      [
        this.transport(scene, scene?.values.steps === 0 ? scene.result.moves : undefined),
        scene?.values.steps === 0 ? "" : this.loss.template("The loss at each step."),
        controls(
          form.control("weights"),
          form.control("step"),
          form.control("annealed"),
          form.more([
            "moves",
            "particles",
            "sigma",
            "largest",
            "width",
            "depth",
            "activation",
            "method",
            "rate",
            "batch",
            "steps",
            "backend",
            "seed",
          ]),
        ),
        this.weightButtons(textButton("Sample now", () => this.skipAhead())),
        html`<p class="note">${CREDITS.digits}</p>`,
      ],
    )}
    ${this.verdict()} ${workingTemplate(scene ? scoreWorking(scene) : [])}`;
  }

  protected override draw({ values, result, neighbours }: GeneratorScene): void {
    const { theme } = this;
    const pen = this.samples.blank(theme);
    const { width } = this.samples;
    pen.text("a sample", [0, 8], "left", theme.ink);
    pen.text(
      "and to its right, the nearest real digit",
      [pen.widthOf("a sample "), 8],
      "left",
      theme.series[1],
    );
    const [sample, real] = [shade(theme.ink), shade(theme.series[1])];
    const tiles = neighbours.flatMap((neighbour, k) => [result.solution[k] ?? [], neighbour]);
    drawTiles(pen, tiles, { left: 0, top: 20, width, columns: 2 * PAIRS_ACROSS }, (value, tile) =>
      (tile % 2 ? real : sample)((value + 1) / 2),
    );
    if (values.steps > 0) drawLoss(this.loss, theme, result.history, values.steps);
  }

  protected override sheet({ result: { solution, nearest } }: GeneratorScene): Sheet {
    return {
      columns: ["nearest_row", "distance", ...Array.from({ length: 64 }, (_, k) => `p${k}`)],
      rows: solution.map((pixels, k) => [...(nearest[k] ?? []), ...pixels]),
    };
  }
}
