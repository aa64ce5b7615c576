import { type TemplateResult, html } from "lit";
import { type SoftmaxValues, softmax } from "../experiments/softmax/experiment.ts";
import type { SoftmaxRun } from "../experiments/softmax/run.ts";
import type { Pair } from "../experiments/parameters.ts";
import type { RemoteRun } from "../runtime/remote-run.ts";
import { across, extent } from "../ui/axis.ts";
import type { Host } from "../ui/element.ts";
import { pretty, prettyPoint } from "../ui/format.ts";
import { columns, controls } from "../ui/layout.ts";
import { type Handle, Panel } from "../ui/panel.ts";
import { DASHES } from "../ui/pen.ts";
import type { Sheet } from "../ui/files.ts";
import { Ground, type Terrain } from "../ui/terrain.ts";
import { type TableOf, Widget } from "../ui/widget.ts";
import { workingTemplate } from "../ui/working.ts";
import { endMark } from "./parts/paths.ts";
import { HEIGHT, drawTriangle, place } from "./parts/triangle.ts";

interface SoftmaxScene {
  values: SoftmaxValues;
  result: ReturnType<SoftmaxRun["result"]>;
  heights: Pair;
  temperatures: number[];
  path: number[][];
  /** Only for three choices. */
  terrain: Terrain | undefined;
}

const MOST_LABELLED = 12;

export default class SoftmaxWidget extends Widget<TableOf<typeof softmax>, SoftmaxRun, SoftmaxScene> {
  private readonly costs = new Panel("strip");
  private readonly shares = new Panel("strip");
  private readonly ground = new Ground(new Panel("map"));

  constructor(host: Host) {
    super(host, softmax);
    this.costs.released = () => this.refresh(true);
  }

  protected override async present(run: RemoteRun<SoftmaxRun>, values: SoftmaxValues): Promise<void> {
    const { theme } = this;
    const spread = Math.max(...values.values) - Math.min(...values.values) || 1;
    const temperatures = across([-2, 1.5], 70).map((power) => spread * 10 ** power);
    const [result, path, terrain] = await Promise.all([
      run.call("result"),
      run.call("path", temperatures),
      values.values.length === 3
        ? this.ground.shade(values, [0, 1, 0, HEIGHT], theme.terrain, theme, (_, side, style) =>
            run.call("shade", side, style),
          )
        : undefined,
    ]);
    const heights =
      (this.costs.dragging ? this.scene?.heights : undefined) ?? extent([values.values], { room: 0.5 });
    this.show({ values, result, heights, temperatures, path, terrain });
  }

  protected override template(scene: SoftmaxScene | undefined): TemplateResult {
    const { form } = this;
    const { values = [], temperature = 1 } = scene?.values ?? {};
    const handles = (values.length <= MOST_LABELLED ? values : []).map((value, i): Handle => ({
      label: `Cost ${i + 1}`,
      at: [i + 1, value],
      move: ([, to]) => this.set({ values: values.with(i, to).join(",") }),
    }));
    const few = (list: number[]) =>
      prettyPoint(list.slice(0, 4), 3).replace(")", list.length > 4 ? ", …)" : ")");
    const least = Math.min(...values);
    return html`${columns(
      [
        this.costs.template("The cost of each choice.", handles),
        this.shares.template("The share of each choice."),
      ],
      [
        this.ground.panel.template("The optimum, as the temperature changes."),
        controls(form.control("temperature"), form.control("values")),
      ],
      { even: true },
    )}
    ${this.verdict()}
    ${workingTemplate([["Shares", "x ∝ exp(−(v − min v) / T)", `= exp(−${few(values.map((value) => value - least))} / ${pretty(temperature)}),`, `so x = ${few(scene?.result.solution ?? [])}`]])}`;
  }

  protected override draw({
    values: { values, temperature },
    result,
    heights,
    temperatures,
    path,
    terrain,
  }: SoftmaxScene): void {
    const { theme } = this;
    const x = { label: "choice", domain: [0.4, values.length + 0.6] as Pair, whole: true };
    const costs = this.costs.draw(theme, { x, y: { label: "cost v", domain: heights } });
    values.forEach((value, i) =>
      costs.box([i + 0.7, i + 1.3, heights[0], value], { colour: theme.series[1], opacity: 0.35 }),
    );
    if (values.length <= MOST_LABELLED)
      costs.marks(
        values.map((value, i) => [i + 1, value]),
        { colour: theme.ink, shape: "ring", size: 5 },
      );

    const shares = this.shares.draw(theme, { x, y: { label: "share x", domain: [0, 1.15] } });
    result.solution.forEach((share, i) => {
      shares.box([i + 0.7, i + 1.3, 0, share], { colour: theme.series[0] });
      if (values.length <= 8)
        shares.pen.text(share.toFixed(2), shares.pixel([i + 1, share + 0.08]), "center", theme.ink);
    });

    if (terrain) {
      const trail = { label: "from cold to hot", colour: theme.ink, width: 1.2, dash: [4, 3] };
      const optimum = endMark(theme.series[0], "optimum");
      const plot = drawTriangle(this.ground.panel, theme, terrain, ["x₁", "x₂", "x₃"], [optimum, trail]);
      plot.path(path.map(place), trail);
      plot.marks([place(result.solution)], optimum);
      return;
    }
    const plot = this.ground.panel.draw(theme, {
      x: {
        label: "temperature (log scale)",
        domain: extent([temperatures], { log: true, room: 0 }),
        log: true,
      },
      y: { label: "share of each choice", domain: [0, 1.02] },
    });
    values.forEach((_, i) =>
      plot.curve(
        temperatures,
        path.map((row) => row[i] ?? NaN),
        { colour: theme.series[i % 6] ?? theme.ink, dash: DASHES[i % 6], width: 1.5 },
      ),
    );
    plot.vertical(temperature, { colour: theme.ink, width: 1 });
    result.solution.forEach((share, i) =>
      plot.marks([[temperature, share]], { colour: theme.series[i % 6] ?? theme.ink, halo: true }),
    );
  }

  protected override sheet({ values, result }: SoftmaxScene): Sheet {
    return {
      columns: ["cost", "share"],
      rows: values.values.map((value, i) => [value, result.solution[i] ?? NaN]),
    };
  }
}
