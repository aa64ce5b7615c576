import { type TemplateResult, html } from "lit";
import type { DescentFrame } from "#wasm/smooth";
import { type MomentumMapValues, momentumMap } from "../experiments/momentum-map/experiment.ts";
import type { MomentumMapRun } from "../experiments/momentum-map/run.ts";
import type { Pair, Window } from "../experiments/parameters.ts";
import type { Racer } from "../experiments/race.ts";
import type { Host } from "../ui/element.ts";
import { pretty, prettyPoint } from "../ui/format.ts";
import { columns, controls } from "../ui/layout.ts";
import { Panel } from "../ui/panel.ts";
import type { Sheet } from "../ui/files.ts";
import { Ground, type Terrain } from "../ui/terrain.ts";
import { type Moment, TracedWidget } from "../ui/traced-widget.ts";
import type { TableOf } from "../ui/widget.ts";
import { type Line, workingTemplate } from "../ui/working.ts";
import {
  drawPaths,
  drawProgress,
  endMark,
  lossSeries,
  pathSheet,
  ringMark,
  runStyle,
} from "./parts/paths.ts";

type MapResult = ReturnType<MomentumMapRun["result"]>;

interface MapScene {
  values: MomentumMapValues;
  result: MapResult;
  frame: DescentFrame;
  map: Terrain;
  bowl: Terrain;
}

/** No rate above 4/κ is stable for any β. */
const windowOf = ({ condition }: MomentumMapValues): Window => [0, 4 / condition, 0, 1];

export default class MomentumMapWidget extends TracedWidget<
  TableOf<typeof momentumMap>,
  MapResult,
  MomentumMapRun,
  MapScene
> {
  private readonly map = new Ground(new Panel("map"));
  private readonly bowl = new Ground(new Panel("map"));
  private readonly chart = new Panel("strip");

  constructor(host: Host) {
    super(host, momentumMap);
  }

  protected override stepLimit({ steps }: MomentumMapValues): number {
    return steps;
  }

  protected override async compose(
    { whole, result, now }: Moment<MomentumMapRun, MapResult>,
    values: MomentumMapValues,
  ): Promise<MapScene> {
    const { theme } = this;
    const [[frame], map, bowl] = await Promise.all([
      now.call("frames"),
      this.map.shade([values.condition, values.method], windowOf(values), theme.terrain, theme, (...args) =>
        whole.call("map", ...args),
      ),
      this.bowl.shade(values.condition, [-4.6, 2.6, -3.6, 3.6], theme.quiet, theme, (...args) =>
        whole.call("contours", ...args),
      ),
    ]);
    return { values, result, frame: frame as DescentFrame, map, bowl };
  }

  protected override template(scene: MapScene | undefined): TemplateResult {
    const { form } = this;
    const move = ([rate, beta]: Pair) => this.set({ rate: String(rate), beta: String(beta) });
    const handles = scene
      ? [{ label: "Rate and β", at: [scene.values.rate, scene.values.beta] as Pair, move }]
      : [];
    const max = 4 / (scene?.values.condition ?? 25);
    const pad = html`<div
      class="pad"
      @click=${(event: MouseEvent) => move(this.map.panel.pointAt(this.map.panel.pixelOf(event)))}
    ></div>`;
    return html`${columns([this.map.panel.template("The factor by which each step shrinks the error, for each rate and β.", handles, pad)], [this.bowl.panel.template("The path on the quadratic.")], { even: true })}
    ${columns(
      [
        controls(
          form.control("method"),
          form.control("condition"),
          form.control("rate", { slider: { min: 0, max, step: Number((max / 200).toPrecision(1)) } }),
          form.control("beta"),
          form.control("steps"),
        ),
      ],
      [this.chart.template("The function's value at each step."), this.transport()],
      { even: true },
    )}
    ${this.verdict()} ${workingTemplate(working(scene))}`;
  }

  protected override draw({ values, result, frame, map, bowl }: MapScene): void {
    const { theme } = this;
    const [chosen, best] = [ringMark(theme, "chosen"), endMark(theme.series[0], "best")];
    const plot = this.map.draw(theme, map, { x: "rate η", y: "β", height: "factor", gaps: "diverges" }, [
      chosen,
      best,
    ]);
    plot.marks([[result.best.rate, result.best.beta]], best);
    plot.marks([[values.rate, values.beta]], chosen);

    const [run, style] = [result.runs[0] as Racer, runStyle(theme, 0, "path")];
    const plane = this.bowl.draw(theme, bowl, { height: "f" }, [style]);
    drawPaths(plane, [{ run, detail: frame, style }]);
    drawProgress(this.chart, theme, [lossSeries(run, frame, { ...style, label: "f" })]);
  }

  protected override sheet({ result }: MapScene): Sheet {
    return pathSheet(result.runs, ["x", "y"]);
  }
}

function working(scene: MapScene | undefined): Line[] {
  const { contraction = NaN, best } = scene?.result ?? {};
  const pace = (factor = NaN) =>
    factor < 1
      ? `a digit every ${pretty(Math.max(-1 / Math.log10(factor), 1), 2)} steps`
      : "it does not converge";
  return [
    ["Chosen", `factor ${pretty(contraction, 3)} a step:`, pace(contraction)],
    [
      "Best",
      `factor ${pretty(best?.contraction ?? NaN, 3)}`,
      `at η = ${pretty(best?.rate ?? NaN, 3)}, β = ${pretty(best?.beta ?? NaN, 3)}:`,
      pace(best?.contraction),
    ],
    [
      "Velocity",
      `v = ${prettyPoint(scene?.frame.working.velocity.length ? scene.frame.working.velocity : [0, 0], 3)}`,
    ],
  ];
}
