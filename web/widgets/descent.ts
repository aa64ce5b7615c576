import { type TemplateResult, html } from "lit";
import type { DescentFrame } from "#wasm/smooth";
import { type DescentValues, descent } from "../experiments/descent/experiment.ts";
import type { BasinsRun, DescentResult, DescentRun, Racer } from "../experiments/descent/run.ts";
import type { Pair, Window } from "../experiments/parameters.ts";
import { InputError } from "../runtime/input-error.ts";
import { extent, stepAxis } from "../ui/axis.ts";
import { toBitmap } from "../ui/bitmap.ts";
import type { Host } from "../ui/element.ts";
import { pretty, prettyPoint } from "../ui/format.ts";
import { Panel } from "../ui/panel.ts";
import { DASHES } from "../ui/pen.ts";
import { Plane, type Terrain, squareAround } from "../ui/plane.ts";
import type { LegendEntry } from "../ui/plot.ts";
import type { Sheet } from "../ui/take-away.ts";
import type { Task } from "../ui/task.ts";
import { packColour, packPalette } from "../ui/theme.ts";
import { type Moment, TracedWidget } from "../ui/traced-widget.ts";
import type { TableOf } from "../ui/widget.ts";
import { type Line, symbol, workingTemplate } from "../ui/working.ts";

interface BasinMap {
  key: string;
  bitmap: OffscreenCanvas;
  attractors: number[][];
  done: number;
}

interface DescentScene {
  values: DescentValues;
  result: DescentResult;
  mathML: string;
  terrain: Terrain;
  step: number;
  frames: DescentFrame[];
  basins: BasinMap | undefined;
}

function windowOf({ view, start }: DescentValues): Window {
  const reach = Math.max(...start.map(Math.abs));
  const half = reach <= 2.5 * Math.PI ? 2.5 * Math.PI : 1.25 * reach;
  return view ?? [-half, half, -half, half];
}

export default class DescentWidget extends TracedWidget<
  TableOf<typeof descent>,
  DescentResult,
  DescentRun,
  DescentScene
> {
  private readonly loss = new Panel("strip");
  private readonly plane = new Plane({
    look: (view) => {
      this.set({ view });
    },
    fit: () =>
      this.scene &&
      squareAround([
        this.scene.values.start,
        ...this.scene.result.runs.flatMap(({ path }) =>
          path.points.filter((point) => Math.hypot(...point) < 1e10),
        ),
      ]),
    tap: (point) => {
      this.moveStart(point);
    },
  });
  private basins: BasinMap | undefined;

  constructor(host: Host) {
    super(host, descent);
  }

  protected override checkDrawable({ start }: DescentValues): void {
    if (start.length !== 2) throw new InputError("start", "The figure needs two numbers, x and y.");
  }

  protected override stepLimit({ steps }: DescentValues): number {
    return steps;
  }

  protected override async compose(
    { whole, result, now, step }: Moment<DescentRun, DescentResult>,
    values: DescentValues,
  ): Promise<DescentScene> {
    const [mathML, frames, terrain] = await Promise.all([
      whole.call("mathML"),
      now.call("frames"),
      this.plane.terrain(whole, values.formula, windowOf(values), this.theme.terrain, this.theme),
    ]);
    const basins = values.basins && this.basins?.key === this.basinsKey(values) ? this.basins : undefined;
    return { values, result, step, mathML, frames, terrain, basins };
  }

  protected override wantsEnriching({ values, basins }: DescentScene): boolean {
    return values.basins && basins?.done !== 1;
  }

  protected override async enrich(scene: DescentScene, task: Task): Promise<void> {
    const { values } = scene;
    const [key, theme] = [this.basinsKey(values), this.theme];
    const run = await this.open<BasinsRun>({ ...values, view: windowOf(values) }, "basins");
    const paint = async () => {
      const { image, ...rest } = await run.call("picture", packPalette(theme.regions), packColour(theme.ink));
      this.basins = { key, bitmap: toBitmap(image), ...rest };
      return this.basins;
    };
    try {
      await task.advance(run, Infinity, async () => {
        const basins = await paint();
        this.show({ ...scene, basins }, true);
        return basins.done;
      });
      const basins = await paint();
      this.show({ ...scene, basins });
    } finally {
      run.close();
    }
  }

  protected override template(scene: DescentScene | undefined): TemplateResult {
    const { form } = this;
    const runs = scene?.result.runs ?? [];
    const handles = scene
      ? [
          {
            label: "Start",
            at: scene.values.start as Pair,
            move: (to: Pair) => {
              this.moveStart(to);
            },
          },
        ]
      : [];
    const route = scene
      ? ` and the path from ${prettyPoint(scene.values.start)} to ${prettyPoint(scene.result.solution)}`
      : "";
    const verdicts =
      runs.length > 1 ? runs.map((run) => html`<div><b>${nameOf(run)}:</b> ${run.message}</div>`) : undefined;
    return html`${form.formula(scene?.mathML)}
      <div class="columns">
        <div class="stack">
          ${this.plane.template(`Contours of the function${route}.`, handles)} ${this.transport()}
        </div>
        <div class="stack">
          <div class="controls">
            ${form.control("rate", { slider: this.rateSlider() })} ${form.control("steps")}
            ${form.control("start")} ${form.control("ascend")} ${form.control("basins")}
            ${form.more(["method", "tolerance", "view"])}
          </div>
          ${this.loss.template("The function's value at each step.")}
        </div>
      </div>
      ${this.verdict(verdicts)} ${workingTemplate(working(scene))}`;
  }

  protected override draw(scene: DescentScene): void {
    this.drawPlane(scene);
    this.drawLoss(scene);
  }

  protected override sheet({ result }: DescentScene): Sheet {
    const rows = result.runs.flatMap(({ method, rate, path }) =>
      path.steps.map((step, i) => [method, rate, step, ...(path.points[i] ?? []), path.values[i] ?? NaN]),
    );
    return { columns: ["method", "rate", "step", "x", "y", "f"], rows };
  }

  private moveStart(to: Pair): void {
    // An automatic view that follows the start would slide away under the pointer.
    const { values } = this.scene ?? {};
    const isWidened = values && !values.view && windowOf(values)[1] > 2.5 * Math.PI;
    this.set({ start: to.join(","), ...(isWidened && { view: windowOf(values).join(",") }) });
  }

  /** 0 to 2, or a tenth or a hundredth of that where the rate that the page or preset gave is small. */
  private rateSlider() {
    const rate = Math.max(...this.form.original("rate").split(",").map(Number));
    const max = rate > 0 ? 2 * 10 ** Math.ceil(Math.log10(rate / 1.5)) : 2;
    return Number.isFinite(max) ? { min: 0, max, step: Number((max / 200).toPrecision(1)) } : undefined;
  }

  private basinsKey(values: DescentValues): string {
    return JSON.stringify([
      values.formula,
      values.method[0],
      values.rate[0],
      values.ascend,
      windowOf(values),
      this.theme.name,
    ]);
  }

  private styleOf(run: Racer, index: number): LegendEntry {
    return { label: nameOf(run), colour: this.theme.series[index] ?? this.theme.ink, dash: DASHES[index] };
  }

  private drawPlane({ values, result, frames, terrain, basins }: DescentScene): void {
    const { theme } = this;
    const start: LegendEntry = {
      label: "start",
      colour: theme.ink,
      shape: "ring",
      size: 6,
      width: 0,
      halo: true,
    };
    const end: LegendEntry = {
      label: "end",
      colour: theme.series[0],
      shape: "diamond",
      size: 5,
      width: 0,
      halo: true,
    };
    const limit: LegendEntry = {
      label: "limit of a basin",
      colour: theme.ink,
      shape: "cross",
      size: 3,
      width: 0,
    };
    const path = { label: "path", colour: theme.series[0] };
    const plot = this.plane.draw(theme, terrain, "f", [start, path, end, ...(basins ? [limit] : [])]);
    if (basins) {
      plot.image(basins.bitmap, 0.72);
      plot.marks(basins.attractors, limit);
    }
    result.runs.forEach((run, i) => {
      const frame = frames[i];
      if (!frame || run.path.points.length === 0) return;
      const style = this.styleOf(run, i);
      const sofar = [...run.path.points.filter((_, k) => (run.path.steps[k] ?? 0) < frame.step), frame.to.x];
      if (frame.step < run.steps) plot.path(run.path.points, { ...style, width: 1.2, opacity: 0.45 });
      plot.path(sofar, { ...style, halo: true });
      if (run.steps <= 100) plot.marks(sofar, { ...style, size: 2.4 });
      plot.marks([run.solution], { ...end, colour: style.colour, opacity: frame.step < run.steps ? 0.5 : 1 });
      if (frame.step < run.steps) plot.marks([frame.to.x], { ...style, size: 5, halo: true });
    });
    plot.marks([values.start], start);
  }

  private drawLoss({ result, frames }: DescentScene): void {
    const lists = result.runs.map(({ path }) => path.values);
    const [low, high] = extent(lists, { room: 0 });
    const log = low > 0 && high > 300 * low;
    const plot = this.loss.draw(this.theme, {
      x: stepAxis(Math.max(...result.runs.map(({ steps }) => steps))),
      y: { label: log ? "f (log scale)" : "f", domain: extent(lists, { log }), log },
      legend: result.runs.map((run, i) => this.styleOf(run, i)),
    });
    result.runs.forEach((run, i) => {
      const style = this.styleOf(run, i);
      plot.curve(run.path.steps, run.path.values, style);
      plot.marks([[frames[i]?.step ?? 0, frames[i]?.to.value ?? NaN]], { ...style, halo: true });
    });
  }
}

const nameOf = (run: Racer) => `η = ${pretty(run.rate)}`;

/** The first run's latest step, in symbols and in numbers. */
function working(scene: DescentScene | undefined): Line[] {
  const frame = scene?.frames[0];
  if (!scene || !frame)
    return [
      ["Step", "…"],
      ["Here", "…"],
      ["Hessian", "…"],
    ];
  const { step, from, to, curvature } = frame;
  const sign = scene.values.ascend ? "+" : "−";
  const [before, now] = [symbol("x", step - 1), symbol("x", step)];
  const rule = [
    html`${now} = ${before} ${sign} <i>η</i> ∇<i>f</i>(${before})`,
    `= ${prettyPoint(from.x)}`,
    `${sign} ${pretty(scene.values.rate[0] ?? 0)} × ${prettyPoint(from.gradient)}`,
  ];
  const eigenvalues = curvature.eigenvalues.map((value) => pretty(value, 3)).join(" and ");
  return [
    step > 0
      ? [`Step ${step}`, ...rule, `= ${prettyPoint(to.x)}`]
      : ["Start", html`${now} = ${prettyPoint(to.x)}`],
    ["Here", html`<i>f</i> = ${pretty(to.value)},`, html`∇<i>f</i> = ${prettyPoint(to.gradient)}`],
    ["Hessian", ...(eigenvalues ? [`eigenvalues ${eigenvalues}:`] : []), curvature.definiteness],
  ];
}
