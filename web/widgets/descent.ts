import { type TemplateResult, html } from "lit";
import { type DescentValues, PER_RUN, descent } from "../experiments/descent/experiment.ts";
import type { BasinsRun, DescentRun } from "../experiments/descent/run.ts";
import type { Pair } from "../experiments/parameters.ts";
import type { RaceResult } from "../experiments/race.ts";
import { InputError } from "../runtime/input-error.ts";
import type { Host } from "../ui/element.ts";
import { prettyPoint } from "../ui/format.ts";
import { Landscape, type Scenery } from "../ui/landscape.ts";
import { columns, controls } from "../ui/layout.ts";
import { Panel } from "../ui/panel.ts";
import { Plane, squareAround } from "../ui/plane.ts";
import type { LegendEntry } from "../ui/plot.ts";
import type { Sheet } from "../ui/files.ts";
import type { Task } from "../ui/task.ts";
import type { Terrain } from "../ui/terrain.ts";
import { packColour, packPalette } from "../ui/theme.ts";
import { type Moment, TracedWidget } from "../ui/traced-widget.ts";
import type { TableOf } from "../ui/widget.ts";
import { workingTemplate } from "../ui/working.ts";
import { drawHiddenState, hiddenStateLegend } from "./descent/hidden-state.ts";
import { Racers } from "./descent/racers.ts";
import { type BasinMap, type DescentScene, type Detail, namesOf, windowOf } from "./descent/scene.ts";
import { workingOf } from "./descent/working.ts";
import {
  type Course,
  drawPaths,
  drawProgress,
  endMark,
  pathSheet,
  ringMark,
  runStyle,
} from "./parts/paths.ts";

export default class DescentWidget extends TracedWidget<
  TableOf<typeof descent>,
  RaceResult,
  DescentRun,
  DescentScene
> {
  private readonly chart = new Panel("strip");
  private readonly plane = new Plane({
    look: (view) => this.set({ view }),
    fit: () => this.aroundPaths(),
    tap: (point) => this.moveStart(point),
  });
  private readonly landscape = new Landscape((turn) => this.set({ turn }));
  private readonly racers = new Racers(this.form, (settings) => this.set(settings));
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
    { whole, result, now }: Moment<DescentRun, RaceResult>,
    values: DescentValues,
  ): Promise<DescentScene> {
    const { theme } = this;
    const [mathML, details, digits, ground] = await Promise.all([
      whole.call("mathML"),
      now.call("details"),
      values.chart === "digits" ? whole.call("correctDigits") : [],
      values.relief
        ? this.landscape.shade(whole, values.formula, windowOf(values), values.turn, theme)
        : this.plane.terrain(whole, values.formula, windowOf(values), theme.terrain, theme),
    ]);
    const basins = values.basins && this.basins?.key === this.basinsKey(values) ? this.basins : undefined;
    return { values, result, mathML, details, digits, ground, basins };
  }

  protected override wantsEnriching({ values, basins }: DescentScene): boolean {
    return values.basins && !values.relief && basins?.done !== 1;
  }

  protected override async enrich(scene: DescentScene, task: Task): Promise<void> {
    const { values } = scene;
    const [key, theme] = [this.basinsKey(values), this.theme];
    const run = await this.open<BasinsRun>({ ...values, view: windowOf(values) }, "basins");
    const paint = async (more: boolean) => {
      const picture = await run.call("picture", packPalette(theme.regions), packColour(theme.ink));
      this.basins = { key, ...picture };
      this.show({ ...scene, basins: this.basins }, more);
      return picture.done;
    };
    try {
      await task.advance(run, Infinity, () => paint(true));
      await paint(false);
    } finally {
      run.close();
    }
  }

  protected override template(scene: DescentScene | undefined): TemplateResult {
    const { form, racers } = this;
    const runs = scene?.result.runs ?? [];
    const names = namesOf(runs);
    const handles = scene
      ? [{ label: "Start", at: scene.values.start as Pair, move: (to: Pair) => this.moveStart(to) }]
      : [];
    const route = scene
      ? ` and the path from ${prettyPoint(scene.values.start)} to ${prettyPoint(scene.result.solution)}`
      : "";
    const picture = scene?.values.relief
      ? [this.landscape.template(`The surface${route}.`), ""]
      : ["", this.plane.template(`Contours of the function${route}.`, handles)];
    const verdicts =
      runs.length > 1 ? runs.map((run, i) => html`<div><b>${names[i]}:</b> ${run.message}</div>`) : undefined;
    return html`${form.formula(scene?.mathML)}
    ${columns(
      [
        ...picture,
        this.transport(),
        controls(form.control("relief"), form.control("basins"), form.control("ascend")),
      ],
      [
        controls(
          racers.template(names, this.theme.series),
          form.control("steps"),
          form.more(["start", ...racers.folded, "tolerance", "view"]),
        ),
        this.chart.template("The progress of each run."),
        html`<div class="controls inline">${form.control("chart")}${form.control("against")}</div>`,
      ],
    )}
    ${this.verdict(verdicts)}
    ${workingTemplate(workingOf(scene?.details[racers.chosen] ?? scene?.details[0], scene?.values.ascend))}`;
  }

  protected override draw(scene: DescentScene): void {
    const styles = namesOf(scene.result.runs).map((name, i) => runStyle(this.theme, i, name));
    const runs = scene.result.runs.map((run, i) => ({
      run,
      detail: scene.details[i] as Detail,
      style: styles[i] as LegendEntry,
    }));
    if ("projection" in scene.ground) this.drawLandscape(scene.ground, runs);
    else this.drawPlane(scene, scene.ground, runs);

    const { chart, against } = scene.values;
    const series = runs.map(({ run: { path }, detail, style }, i) => {
      const [xs, ys] = [path[against], chart === "digits" ? (scene.digits[i] ?? []) : path.values];
      const at = path.steps.findLastIndex((step) => step <= detail.step);
      return {
        style: ys.length > 0 ? style : { ...style, label: `${style.label} (no limit)` },
        xs,
        ys,
        now: [xs[at] ?? NaN, ys[at] ?? NaN],
      };
    });
    drawProgress(this.chart, this.theme, series, {
      x: against === "steps" ? "step" : "gradient evaluations",
      ...(chart === "digits" && { y: "correct digits", linear: true }),
    });
  }

  protected override sheet({ result }: DescentScene): Sheet {
    return pathSheet(result.runs, ["x", "y"]);
  }

  private aroundPaths() {
    const points =
      this.scene?.result.runs.flatMap(({ path }) =>
        path.points.filter((point) => Math.hypot(...point) < 1e10),
      ) ?? [];
    return this.scene && squareAround([this.scene.values.start, ...points]);
  }

  private moveStart(to: Pair): void {
    // An automatic view that follows the start would slide away under the pointer.
    const { values } = this.scene ?? {};
    const isWidened = values && !values.view && windowOf(values)[1] > 2.5 * Math.PI;
    this.set({ start: to.join(","), ...(isWidened && { view: windowOf(values).join(",") }) });
  }

  private basinsKey(values: DescentValues): string {
    return JSON.stringify([
      values.formula,
      PER_RUN.map((name) => values[name][0]),
      values.ascend,
      windowOf(values),
      this.theme.name,
    ]);
  }

  private drawPlane({ values, basins }: DescentScene, terrain: Terrain, runs: Course<Detail>[]): void {
    const { theme } = this;
    const chosen = runs[this.racers.chosen] ?? runs[0];
    if (!chosen) return;
    const limit: LegendEntry = {
      label: "limit of a basin",
      colour: theme.ink,
      shape: "cross",
      size: 3,
      width: 0,
    };
    const legend = [
      ringMark(theme),
      endMark(chosen.style.colour),
      ...hiddenStateLegend(
        runs.map(({ detail }) => detail),
        theme.ink,
      ),
      ...(basins ? [limit] : []),
    ];
    const plot = this.plane.draw(theme, terrain, "f", legend);
    if (basins) {
      plot.image(basins.image, 0.72);
      plot.marks(basins.attractors, limit);
    }
    drawPaths(plot, [...runs.filter((drawn) => drawn !== chosen), chosen]);
    for (const drawn of runs)
      drawHiddenState(plot, drawn.detail, drawn === chosen ? theme.ink : drawn.style.colour);
    plot.marks([values.start], ringMark(theme));
  }

  private drawLandscape(scenery: Scenery, runs: Course<Detail>[]): void {
    const { pen, pixel } = this.landscape.draw(this.theme, scenery);
    const surface = {
      path: (points: readonly (readonly number[])[], style: LegendEntry) =>
        pen.line(points.map(pixel), style),
      marks: (points: readonly (readonly number[])[], style: LegendEntry) =>
        pen.marks(points.map(pixel), style),
    };
    drawPaths(surface, runs, (point, value) => [...point, value]);
    const { points: [start = []] = [], values: [height = NaN] = [] } = runs[0]?.run.path ?? {};
    surface.marks([[...start, height]], { ...ringMark(this.theme), size: 4.5 });
  }
}
