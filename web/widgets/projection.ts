import { type TemplateResult, html } from "lit";
import type { DescentFrame } from "#wasm/smooth";
import { type ProjectionValues, projection } from "../experiments/projection/experiment.ts";
import type { ProjectionRun } from "../experiments/projection/run.ts";
import type { Pair } from "../experiments/parameters.ts";
import type { RaceResult, Racer } from "../experiments/race.ts";
import { across } from "../ui/axis.ts";
import type { Host } from "../ui/element.ts";
import { pretty, prettyPoint } from "../ui/format.ts";
import { columns, controls } from "../ui/layout.ts";
import { Panel } from "../ui/panel.ts";
import { Plane, squareAround } from "../ui/plane.ts";
import type { Sheet } from "../ui/files.ts";
import type { Terrain } from "../ui/terrain.ts";
import { type Moment, TracedWidget } from "../ui/traced-widget.ts";
import type { TableOf } from "../ui/widget.ts";
import { type Line, workingTemplate } from "../ui/working.ts";
import { drawPaths, drawProgress, lossSeries, pathSheet, ringMark, runStyle } from "./parts/paths.ts";

interface ProjectionScene {
  values: ProjectionValues;
  result: RaceResult;
  mathML: string;
  frame: DescentFrame;
  terrain: Terrain;
}

function outlineOf({ set, radius, bounds: [low, high] }: ProjectionValues): number[][] {
  if (set === "simplex")
    return [
      [1, 0],
      [0, 1],
    ];
  if (set === "box")
    return [
      [low, low],
      [high, low],
      [high, high],
      [low, high],
      [low, low],
    ];
  return across([0, 2 * Math.PI], 96).map((angle) => [radius * Math.cos(angle), radius * Math.sin(angle)]);
}

const homeOf = (values: ProjectionValues) =>
  squareAround([...outlineOf(values), [-1.3, -1.3], [2.2, 2]], 0.08);

export default class ProjectionWidget extends TracedWidget<
  TableOf<typeof projection>,
  RaceResult,
  ProjectionRun,
  ProjectionScene
> {
  private readonly chart = new Panel("strip");
  private readonly plane = new Plane({
    look: (view) => this.set({ view }),
    fit: () => this.scene && homeOf(this.scene.values),
    tap: (to) => this.set({ start: to.join(",") }),
  });

  constructor(host: Host) {
    super(host, projection);
  }

  protected override stepLimit({ steps }: ProjectionValues): number {
    return steps;
  }

  protected override async compose(
    { whole, result, now }: Moment<ProjectionRun, RaceResult>,
    values: ProjectionValues,
  ): Promise<ProjectionScene> {
    const shading = this.plane.terrain(
      whole,
      values.formula,
      values.view ?? homeOf(values),
      this.theme.terrain,
      this.theme,
    );
    const [mathML, [frame], terrain] = await Promise.all([whole.call("mathML"), now.call("frames"), shading]);
    return { values, result, mathML, frame: frame as DescentFrame, terrain };
  }

  protected override template(scene: ProjectionScene | undefined): TemplateResult {
    const { form } = this;
    const handles = scene
      ? [{ label: "Start", at: scene.values.start, move: (to: Pair) => this.set({ start: to.join(",") }) }]
      : [];
    const size = { ball: "radius", box: "bounds" }[form.text("set")];
    return html`${form.formula(scene?.mathML)}
    ${columns(
      [this.plane.template("Contours, the set, and the path.", handles), this.transport()],
      [
        controls(
          form.control("set"),
          size && form.control(size),
          form.control("rate"),
          form.control("steps"),
          form.more(["start", "view"]),
        ),
        this.chart.template("The function's value at each step."),
      ],
    )}
    ${this.verdict()} ${workingTemplate(working(scene))}`;
  }

  protected override draw({ values, result, frame, terrain }: ProjectionScene): void {
    const { theme } = this;
    const [run, style] = [result.runs[0] as Racer, runStyle(theme, 0, "path")];
    const edge = { label: "the set", colour: theme.ink, width: 2 };
    const step = { label: "step", colour: theme.series[3], halo: true };
    const back = { ...step, label: "projection", width: 1.5, dash: [3, 3] };
    const plot = this.plane.draw(theme, terrain, "f", [ringMark(theme), edge, step, back]);
    plot.pen.polygon(
      outlineOf(values).map((point) => plot.pixel(point)),
      { colour: theme.surface, opacity: 0.4 },
    );
    plot.path(outlineOf(values), edge);
    plot.path([values.start, run.path.points[0] ?? []], back);
    drawPaths(plot, [{ run, detail: frame, style }]);
    plot.arrow(frame.from.x, frame.working.unprojected, step);
    plot.path([frame.working.unprojected, frame.to.x], back);
    plot.marks([values.start], ringMark(theme));
    drawProgress(this.chart, theme, [lossSeries(run, frame, { ...style, label: "f" })]);
  }

  protected override sheet({ result }: ProjectionScene): Sheet {
    return pathSheet(result.runs, ["x", "y"]);
  }
}

function working(scene: ProjectionScene | undefined): Line[] {
  const { from, to, step = 0, working: state } = scene?.frame ?? {};
  const stepped =
    from && state?.unprojected.length
      ? [
          `y = x − η ∇f = ${prettyPoint(from.x)}`,
          `− ${pretty(scene?.values.rate ?? 0)} × ${prettyPoint(from.gradient)}`,
          `= ${prettyPoint(state.unprojected)}`,
        ]
      : ["none"];
  return [
    [`Step ${step}`, ...stepped],
    ["Project", `x = ${prettyPoint(to?.x ?? [])},`, `where ∇f = ${prettyPoint(to?.gradient ?? [])}`],
  ];
}
