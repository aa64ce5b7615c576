import { type TemplateResult, html } from "lit";
import { type ConvexSetValues, REACH, convexSet } from "../experiments/convex-set/experiment.ts";
import type { ConvexSetRun } from "../experiments/convex-set/run.ts";
import type { Pair } from "../experiments/parameters.ts";
import type { RemoteRun } from "../runtime/remote-run.ts";
import { textButton } from "../ui/buttons.ts";
import type { Host } from "../ui/element.ts";
import { prettyPoint, typed } from "../ui/format.ts";
import { columns, controls } from "../ui/layout.ts";
import { type Handle, Panel } from "../ui/panel.ts";
import type { LegendEntry } from "../ui/plot.ts";
import type { Sheet } from "../ui/files.ts";
import { Ground, type Terrain } from "../ui/terrain.ts";
import { type TableOf, Widget } from "../ui/widget.ts";
import { workingTemplate } from "../ui/working.ts";
import { ringMark } from "./parts/paths.ts";

interface SetScene {
  values: ConvexSetValues;
  result: ReturnType<ConvexSetRun["result"]>;
  terrain: Terrain;
}

const written = (points: number[][]) =>
  points.map((point) => point.map((value) => typed(value, 4)).join(",")).join("; ");
const endsOf = (row: number[]) => [row.slice(0, 2), row.slice(2)];
const cornersOf = ({ shape, other, vertices }: ConvexSetValues) =>
  [shape, other].includes("polygon") ? vertices : [];

export default class ConvexSetWidget extends Widget<TableOf<typeof convexSet>, ConvexSetRun, SetScene> {
  private readonly ground = new Ground(new Panel("map"));

  constructor(host: Host) {
    super(host, convexSet);
  }

  protected override async present(run: RemoteRun<ConvexSetRun>, values: ConvexSetValues): Promise<void> {
    const { theme } = this;
    const set = [values.shape, values.other, values.combine, values.vertices];
    const shading = this.ground.shade(
      set,
      [-REACH, REACH, -REACH, REACH],
      [theme.regions[1] ?? "", theme.grid],
      theme,
      (...args) => run.call("shade", ...args),
    );
    const [result, terrain] = await Promise.all([run.call("result"), shading]);
    this.show({ values, result, terrain });
  }

  protected override template(scene: SetScene | undefined): TemplateResult {
    const { form } = this;
    const handlesOf = (name: "vertices" | "segment", label: string, points: number[][] = []) =>
      points.map((at, i): Handle => ({
        label: `${label} ${i + 1}`,
        at: at as Pair,
        move: (to) => this.set({ [name]: written(points.with(i, to)) }),
      }));
    const corners = scene ? cornersOf(scene.values) : [];
    const { counterexample = [] } = scene?.result ?? {};
    const [from = [], to = []] = scene?.values.segment ?? [];
    const buttons = [
      counterexample.length > 0
        ? textButton("Show a counterexample", () => this.set({ segment: written(endsOf(counterexample)) }))
        : "",
      corners.length > 0 && corners.length < 20
        ? textButton("Add a vertex", () => this.addVertex(corners))
        : "",
      corners.length > 3
        ? textButton("Remove a vertex", () => this.set({ vertices: written(corners.slice(0, -1)) }))
        : "",
    ];
    return columns(
      [
        this.ground.panel.template("The set, shaded, and the segment.", [
          ...handlesOf("vertices", "Vertex", corners),
          ...handlesOf("segment", "End", scene?.values.segment),
        ]),
      ],
      [
        controls(
          form.control("shape"),
          form.control("other"),
          form.control("combine"),
          form.more(["vertices", "segment"]),
        ),
        html`<div class="chips">${buttons}</div>`,
        this.verdict(),
        workingTemplate([
          ["Segment", `(1 − t) ${prettyPoint(from, 3)}`, `+ t ${prettyPoint(to, 3)},`, "for t from 0 to 1"],
        ]),
      ],
    );
  }

  protected override draw({ values, result, terrain }: SetScene): void {
    const { theme } = this;
    const set: LegendEntry = {
      label: "the set",
      colour: theme.regions[1] ?? "",
      shape: "square",
      size: 5,
      width: 0,
    };
    const inside = { label: "inside", colour: theme.ink, width: 2 };
    const outside = { label: "outside", colour: theme.series[0], width: 4.5, dash: [3, 2], halo: true };
    const plot = this.ground.draw(theme, terrain, {}, [set, inside, outside]);
    plot.path(values.segment, inside);
    for (const part of result.outside) plot.path(endsOf(part), outside);
    plot.marks(cornersOf(values), { colour: theme.series[1], shape: "square", size: 4, halo: true });
    plot.marks(values.segment, ringMark(theme));
  }

  protected override sheet({ values, result }: SetScene): Sheet {
    const rows = (kind: string, points: number[][]) => points.map((point) => [kind, ...point]);
    return {
      columns: ["kind", "x", "y"],
      rows: [
        ...rows("vertex", cornersOf(values)),
        ...rows("end", values.segment),
        ...rows("outside", result.outside.flatMap(endsOf)),
      ],
    };
  }

  /** Halfway along the last edge. */
  private addVertex(corners: number[][]): void {
    const middle = corners[0]?.map((value, axis) => (value + (corners.at(-1)?.[axis] ?? 0)) / 2) ?? [];
    this.set({ vertices: written([...corners, middle]) });
  }
}
