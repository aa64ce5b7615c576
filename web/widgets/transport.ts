import { type TemplateResult, html } from "lit";
import type { Pair, Window } from "../experiments/parameters.ts";
import { type TransportValues, transport } from "../experiments/transport/experiment.ts";
import type { TransportRun } from "../experiments/transport/run.ts";
import { extent, stepAxis } from "../ui/axis.ts";
import { textButton } from "../ui/buttons.ts";
import type { Host } from "../ui/element.ts";
import { pretty, typed } from "../ui/format.ts";
import { columns, controls } from "../ui/layout.ts";
import { Panel } from "../ui/panel.ts";
import { squareAround } from "../ui/plane.ts";
import { Sketch } from "../ui/sketch.ts";
import type { Sheet } from "../ui/files.ts";
import { type Moment, TracedWidget } from "../ui/traced-widget.ts";
import type { TableOf } from "../ui/widget.ts";
import { type Line, workingTemplate } from "../ui/working.ts";
import { ringMark } from "./parts/paths.ts";
import { writtenPoints } from "./parts/points.ts";
import { type Routes, cloudStyles, drawRoutes } from "./transport/clouds.ts";
import { drawHistogram, drawPlan, sumOf } from "./transport/histograms.ts";

type TransportResult = ReturnType<TransportRun["result"]>;

interface TransportScene {
  values: TransportValues;
  result: TransportResult;
  now: TransportResult;
  journey?: ReturnType<TransportRun["journey"]>;
  clouds?: Routes & { window: Window };
}

const SIDES = ["from", "to"] as const;
const OWN = ["sources", "sinks"] as const;

export default class TransportWidget extends TracedWidget<
  TableOf<typeof transport>,
  TransportResult,
  TransportRun,
  TransportScene
> {
  private readonly histograms = [new Panel("strip"), new Panel("strip")] as const;
  private readonly plans = [new Panel("map"), new Panel("map")] as const;
  private readonly errors = new Panel("strip");
  private readonly journey = new Panel("strip");
  /** While a histogram is drawn on: its masses as on screen, its scale, and the last point. */
  private stroke: { masses: number[]; top: number; last: Pair } | undefined;
  /** The points of a stroke, which replace a cloud when it ends. */
  private drawn: Pair[] = [];
  private readonly bars = this.histograms.map(
    (panel, side) => new Sketch(panel, 1, (point, isFirst) => this.reshape(side, point, isFirst)),
  );
  private readonly pens = this.plans.map(
    (panel, side) =>
      new Sketch(panel, 6, (point) => {
        this.drawn.push(point);
        panel.plot?.marks([point], cloudStyles(this.theme, 3)[side === 0 ? 0 : 1]);
      }),
  );

  constructor(host: Host) {
    super(host, transport);
    for (const side of [0, 1] as const) {
      this.histograms[side].released = () => {
        this.stroke = undefined;
        this.refresh(true);
      };
      this.plans[side].released = () => {
        const points = this.drawn.splice(0);
        this.set(
          points.length > 1
            ? { [OWN[side]]: writtenPoints(points), ...(side === 0 && { shift: "0,0" }) }
            : {},
        );
      };
    }
  }

  protected override stepLimit({ steps }: TransportValues): number {
    return steps;
  }

  protected override async compose(
    { whole, result, now: run }: Moment<TransportRun, TransportResult>,
    values: TransportValues,
  ): Promise<TransportScene> {
    const now = run === whole ? result : await run.call("result");
    if (values.kind === "histograms")
      return { values, result, now, journey: await run.call("journey", values.time) };
    const routes = await run.call("routes");
    const held = this.plans.some((panel) => panel.dragging) ? this.scene?.clouds?.window : undefined;
    return {
      values,
      result,
      now,
      clouds: { ...routes, window: held ?? squareAround([...routes.sources, ...routes.sinks], 0.15) },
    };
  }

  protected override template(scene: TransportScene | undefined): TemplateResult {
    const { form } = this;
    const isClouds = scene ? scene.clouds !== undefined : form.text("kind") === "clouds";
    const [exact, entropic] = this.plans.map((panel, side) => {
      const pen = isClouds && form.shows(OWN[side] ?? "") ? this.pens[side]?.template() : "";
      return panel.template(side === 0 ? "The exact plan." : "Sinkhorn's plan.", this.handlesFor(scene), pen);
    });
    const [from, to] = SIDES.map((name, side) =>
      this.histograms[side]?.template(
        `The histogram to move ${name}.`,
        [],
        form.shows(name) ? this.bars[side]?.template() : "",
      ),
    );
    const settings = controls(
      form.control("epsilon", { slider: isClouds ? { min: 1e-4, max: 1 } : { min: 0.02, max: 1000 } }),
      ...["cost", "time", ...(isClouds ? ["first", "second", "points"] : [])].map((name) =>
        form.control(name),
      ),
      form.more([
        "kind",
        ...(isClouds ? [...OWN, "shift", "seed"] : SIDES),
        "steps",
        "tolerance",
        "form",
        "backend",
      ]),
    );
    const hasOwn = OWN.some((name) => form.text(name));
    const hint = html`<div class="chips">
      <span class="note">Draw on the first plot for your own “from”, and on the second for “to”.</span>
      ${hasOwn ? textButton("Clear my points", () => this.set({ sources: "", sinks: "" })) : ""}
    </div>`;
    return html`${isClouds ? "" : columns([from], [to], { even: true })}
    ${columns([exact], [entropic], { even: true })} ${isClouds ? hint : ""} ${this.transport()}
    ${columns([this.errors.template("The error in the marginals at each half-step.")], [settings, isClouds ? "" : this.journey.template("The mass on its way, under each plan.")], { even: true })}
    ${this.verdict()} ${workingTemplate(working(scene))}`;
  }

  protected override draw(scene: TransportScene): void {
    const { theme } = this;
    const { values, result, now, clouds } = scene;
    const style = { label: "error in the marginals", colour: theme.series[0], width: 1.6 };
    const plot = this.errors.draw(theme, {
      x: stepAxis(result.steps, "half-step"),
      y: {
        label: "log scale",
        domain: extent([result.history.map(([, error = NaN]) => error)], { log: true }),
        log: true,
      },
      legend: [style],
    });
    plot.path(result.history, style);
    plot.vertical(now.steps, { colour: theme.ink, width: 1 });
    if (!clouds) {
      this.drawHistograms(scene);
      return;
    }
    for (const [side, which] of (["exact", "entropic"] as const).entries())
      drawRoutes(this.plans[side === 0 ? 0 : 1], theme, clouds.window, clouds, which, values.time).marks(
        this.handlesFor(scene).map(({ at }) => at),
        ringMark(theme),
      );
  }

  protected override sheet({ now, result, clouds }: TransportScene): Sheet {
    if (clouds) return { columns: ["source", "sink", "share_of_source"], rows: clouds.entropic };
    const rows = now.solution?.flatMap((row, i) =>
      row.map((mass, j) => [i, j, result.exact?.plan?.[i]?.[j] ?? NaN, mass]),
    );
    return { columns: ["from", "to", "exact", "sinkhorn"], rows: rows ?? [] };
  }

  /** The first cloud is dragged by its first point. */
  private handlesFor(scene: TransportScene | undefined) {
    const at = scene?.clouds?.sources[0] as Pair | undefined;
    if (!scene || !at || !this.form.shows("shift")) return [];
    const move = (to: Pair) =>
      this.set({
        shift: to.map((place, k) => typed(place - (at[k] ?? 0) + (scene.values.shift[k] ?? 0), 4)).join(","),
      });
    return [{ label: "The first cloud", at, move }];
  }

  private drawHistograms({ values, result, now: { solution = [] }, journey }: TransportScene): void {
    const { theme } = this;
    const sums = [solution.map(sumOf), values.to.map((_, j) => sumOf(solution.map((row) => row[j] ?? 0)))];
    const mark = { colour: theme.ink, shape: "dot", size: 2.2, width: 0 } as const;
    SIDES.forEach((name, side) => {
      const panel = this.histograms[side === 0 ? 0 : 1];
      const stroke = this.bars[side]?.isDrawing ? this.stroke : undefined;
      const total = sumOf(values[name]);
      const heights = stroke?.masses ?? values[name].map((mass) => mass / total);
      const marks = {
        ...mark,
        label: `Sinkhorn's ${side === 0 ? "row" : "column"} sums`,
        heights: stroke ? [] : (sums[side] ?? []),
      };
      drawHistogram(
        panel,
        theme,
        { label: name, colour: theme.series[side] ?? "", opacity: 0.7, heights },
        marks,
        stroke?.top ?? 1.35 * Math.max(...heights),
      );
    });
    drawPlan(this.plans[0], theme, result.exact?.plan ?? [], "exact plan", theme.series[2]);
    drawPlan(this.plans[1], theme, solution, "Sinkhorn's plan", theme.series[3]);
    const { exact = [], entropic = [] } = journey ?? {};
    drawHistogram(
      this.journey,
      theme,
      {
        label: `exact, at t = ${pretty(values.time)}`,
        colour: theme.series[2],
        opacity: 0.7,
        heights: exact,
      },
      { ...mark, label: "Sinkhorn's", heights: entropic },
      1.2 * Math.max(...exact),
    );
  }

  /** Sets every bin that the pointer has passed over since the last point. */
  private reshape(side: number, [x, y]: Pair, isFirst: boolean): void {
    const name = SIDES[side] ?? "from";
    const given = this.scene?.values[name] ?? [];
    const masses = given.map((mass) => mass / sumOf(given));
    const stroke = (this.stroke = (isFirst ? undefined : this.stroke) ?? {
      masses,
      top: 1.35 * Math.max(...masses),
      last: [x, y],
    });
    const [from, to] = [Math.round(Math.min(x, stroke.last[0])), Math.round(Math.max(x, stroke.last[0]))];
    stroke.masses.fill(y < 0.02 * stroke.top ? 0 : y, Math.max(from, 0), to + 1);
    stroke.last = [x, y];
    this.set({ [name]: stroke.masses.map((mass) => typed(mass)).join(",") });
  }
}

function working(scene: TransportScene | undefined): Line[] {
  const { steps = 0, logSteps = 0, objective, marginalError = NaN } = scene?.now ?? {};
  const rule =
    steps === 0
      ? ["starts from T = K,", "with K = exp(−C/ε)"]
      : steps % 2 === 1
        ? ["scaled each row to its mass:", "u ← p / Kv"]
        : ["scaled each column to its mass:", "v ← q / Kᵀu"];
  return [
    [`Half-step ${steps}`, ...rule],
    [
      "The plan",
      ...(objective === undefined
        ? ["…"]
        : [`costs ${pretty(objective)},`, `with marginals off by ${pretty(marginalError, 2)}`]),
    ],
    [
      "So far",
      `${logSteps} of the half-steps ${logSteps === 1 ? "was" : "were"} in logarithms.`,
      scene?.now.backend === "webgpu" ? "It runs on WebGPU." : "It runs on the CPU.",
    ],
  ];
}
