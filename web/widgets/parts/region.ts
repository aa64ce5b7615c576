// How every widget draws a linear model of two variables.
import type { TemplateResult } from "lit";
import type { Excerpt } from "#wasm/linear";
import type { Region } from "../../experiments/linear-program/model-run.ts";
import type { Pair, Window } from "../../experiments/parameters.ts";
import type { Handle } from "../../ui/panel.ts";
import { Plane } from "../../ui/plane.ts";
import type { LegendEntry, Plot } from "../../ui/plot.ts";
import type { Theme } from "../../ui/theme.ts";

const MOST_NAMED = 6;

export const levelStyle = (theme: Theme): LegendEntry => ({
  label: "equal objective",
  colour: theme.ink,
  width: 1.2,
  dash: [5, 4],
});
export const optimumStyle = (theme: Theme, label = "optimal"): LegendEntry => ({
  label,
  colour: theme.series[0],
  shape: "diamond",
  size: 5,
  width: 0,
  halo: true,
});

export class RegionView {
  readonly plane: Plane;
  private shown: Window | undefined;
  private names: Parameters<Plot["pen"]["label"]>[] = [];

  constructor(look: (view: string) => void, released: () => void, tap?: (point: Pair) => void) {
    this.plane = new Plane({ look, fit: () => "auto", ...(tap && { tap }) });
    this.plane.panel.released = released;
  }

  /** The axes hold still while something is dragged. */
  windowFor(view: Window | undefined): Window | undefined {
    return view ?? (this.plane.panel.dragging ? this.shown : undefined);
  }

  template(description: string, handles: Handle[] = []): TemplateResult {
    return this.plane.template(description, handles);
  }

  draw(
    theme: Theme,
    { variables, rows }: Excerpt,
    region: Region,
    legend: LegendEntry[],
    { opacity = 0.55, keepClear = [] as number[][] } = {},
  ): Plot {
    const [x = "", y = ""] = variables.map(({ name }) => name.slice(0, 30));
    const plot = this.plane.axes(theme, (this.shown = region.window), { x, y }, legend);
    this.fill(plot, region.corners, opacity);
    this.names = [];
    const taken = keepClear.map((point) => plot.pixel(point));
    for (const { row, ends } of region.edges) {
      const colour = rows.length > MOST_NAMED ? theme.muted : (theme.series[1 + (row % 5)] ?? theme.ink);
      plot.path(ends, { colour, width: 1.5 });
      if (rows.length > MOST_NAMED) continue;
      // The name goes at whichever of a few places along the line is furthest from all else.
      const name = rows[row]?.name.slice(0, 14) ?? "";
      const spots = [0.12, 0.88, 0.3, 0.7, 0.4, 0.6].map((share) =>
        plot.keptInside(plot.pixel(between(ends, share)), plot.pen.widthOf(name) / 2 + 3, 9),
      );
      const room = ([atX, atY]: Pair) =>
        Math.min(60, ...taken.map(([otherX, otherY]) => Math.hypot((atX - otherX) / 2, atY - otherY)));
      const spot = spots.reduce((best, other) => (room(other) > room(best) ? other : best));
      taken.push(spot);
      this.names.push([name, spot, colour]);
    }
    return plot;
  }

  /** Of the rows, over whatever lines have been drawn since `draw`. */
  drawNames(plot: Plot): void {
    for (const name of this.names) plot.pen.label(...name);
  }

  /** Also a region that is only a segment or a point. */
  fill(plot: Plot, corners: number[][], opacity: number): void {
    const colour = plot.pen.theme.regions[1] ?? "";
    plot.pen.polygon(
      corners.map((corner) => plot.pixel(corner)),
      { colour, opacity },
    );
    plot.path([...corners, ...corners.slice(0, 1)], { colour, width: 4, opacity });
  }

  /** The optimal set: a vertex, or an edge. */
  drawOptima(plot: Plot, optima: number[][]): void {
    const style = optimumStyle(plot.pen.theme);
    plot.path(optima, { ...style, width: 5, halo: false, opacity: 0.6 });
    plot.marks(optima, style);
  }
}

export function between([from = [], to = []]: number[][], share: number): Pair {
  return [0, 1].map((axis) => (from[axis] ?? 0) * (1 - share) + (to[axis] ?? 0) * share) as Pair;
}
