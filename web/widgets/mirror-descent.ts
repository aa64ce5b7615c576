import { type TemplateResult, html } from "lit";
import {
  type MirrorDescentValues,
  mirrorDescent,
  sharesOf,
} from "../experiments/mirror-descent/experiment.ts";
import type { MirrorDescentRun } from "../experiments/mirror-descent/run.ts";
import type { Pair } from "../experiments/parameters.ts";
import type { RaceResult, Racer } from "../experiments/race.ts";
import type { Host } from "../ui/element.ts";
import { pretty, prettyPoint } from "../ui/format.ts";

import { columns, controls } from "../ui/layout.ts";
import { Panel } from "../ui/panel.ts";
import type { LegendEntry } from "../ui/plot.ts";
import type { Sheet } from "../ui/files.ts";
import { Ground, type Terrain } from "../ui/terrain.ts";
import { type Moment, TracedWidget } from "../ui/traced-widget.ts";
import type { TableOf } from "../ui/widget.ts";
import { type Line, workingTemplate } from "../ui/working.ts";
import { drawPaths, drawProgress, lossSeries, pathSheet, ringMark, runStyle } from "./parts/paths.ts";
import { HEIGHT, drawTriangle, place } from "./parts/triangle.ts";

interface MirrorScene {
  values: MirrorDescentValues;
  result: RaceResult;
  mathML: string;
  details: ReturnType<MirrorDescentRun["details"]>;
  terrain: Terrain;
}

const NAMES = ["Exponentiated", "Projected"];

function sharesAt([across, up]: Pair): number[] {
  const z = up / HEIGHT;
  const shares = [1 - across - z / 2, across - z / 2, z].map((share) => Math.max(share, 0.005));
  return sharesOf(shares).map((share) => Number(share.toFixed(3)));
}

export default class MirrorDescentWidget extends TracedWidget<
  TableOf<typeof mirrorDescent>,
  RaceResult,
  MirrorDescentRun,
  MirrorScene
> {
  private readonly ground = new Ground(new Panel("map"));
  private readonly chart = new Panel("strip");

  constructor(host: Host) {
    super(host, mirrorDescent);
  }

  protected override stepLimit({ steps }: MirrorDescentValues): number {
    return steps;
  }

  protected override async compose(
    { whole, result, now }: Moment<MirrorDescentRun, RaceResult>,
    values: MirrorDescentValues,
  ): Promise<MirrorScene> {
    const shading = this.ground.shade(
      values.formula,
      [0, 1, 0, HEIGHT],
      this.theme.terrain,
      this.theme,
      (_, side, style) => whole.call("shade", side, style),
    );
    const [mathML, details, terrain] = await Promise.all([
      whole.call("mathML"),
      now.call("details"),
      shading,
    ]);
    return { values, result, mathML, details, terrain };
  }

  protected override template(scene: MirrorScene | undefined): TemplateResult {
    const { form } = this;
    const handles = scene
      ? [
          {
            label: "Start",
            at: startOf(scene),
            move: (to: Pair) => this.set({ start: sharesAt(to).join(",") }),
          },
        ]
      : [];
    return html`${form.formula(scene?.mathML)}
    ${columns(
      [
        this.ground.panel.template("The simplex as a triangle, with both paths and their balls.", handles),
        this.transport(),
      ],
      [
        controls(form.control("rate"), form.control("steps"), form.control("radius"), form.control("start")),
        this.chart.template("The function's value at each step."),
      ],
    )}
    ${this.verdict(scene?.result.runs.map((run, i) => html`<div><b>${NAMES[i]}:</b> ${run.message}</div>`))}
    ${workingTemplate(working(scene))}`;
  }

  protected override draw(scene: MirrorScene): void {
    const { theme } = this;
    const runs = scene.details.map((detail, i) => ({
      detail,
      run: scene.result.runs[i] as Racer,
      style: runStyle(theme, i, NAMES[i] ?? ""),
    }));
    const balls = runs.map(({ style }, i): LegendEntry => ({
      label: i === 0 ? "KL ball" : "Euclidean ball",
      colour: style.colour,
      shape: "square",
      size: 5,
      width: 0,
      opacity: 0.35,
    }));
    const plot = drawTriangle(
      this.ground.panel,
      theme,
      scene.terrain,
      ["x", "y", "z"],
      [...runs.map(({ style }) => style), ...balls],
    );
    const pixels = (points: number[][]) => points.map((point) => plot.pixel(place(point)));
    for (const { detail, style } of runs) {
      for (const ball of detail.balls.map(pixels)) {
        plot.pen.polygon(ball, { colour: style.colour, opacity: 0.22 });
        plot.pen.line(ball, { ...style, width: 1 });
      }
    }
    drawPaths(plot, runs, place);
    plot.marks([startOf(scene)], ringMark(theme));
    drawProgress(
      this.chart,
      theme,
      runs.map(({ detail, run, style }) => lossSeries(run, detail, style)),
    );
  }

  protected override sheet({ result }: MirrorScene): Sheet {
    return pathSheet(result.runs, ["x", "y", "z"]);
  }
}

function startOf({ values: { start } }: MirrorScene): Pair {
  return place(sharesOf(start));
}

function working(scene: MirrorScene | undefined): Line[] {
  const rate = pretty(scene?.values.rate ?? 0);
  return NAMES.map((name, i): Line => {
    const detail = scene?.details[i];
    if (!detail?.step) return [name, prettyPoint(detail?.to.x ?? [], 3)];
    const [x, g, next] = [detail.from.x, detail.from.gradient, detail.to.x].map((vector) =>
      prettyPoint(vector, 3),
    );
    return [
      name,
      x,
      i === 0 ? `× exp(−${rate} × ${g ?? ""}),` : `− ${rate} × ${g ?? ""},`,
      `${i === 0 ? "normalised" : "projected"}: ${next ?? ""}`,
    ];
  });
}
