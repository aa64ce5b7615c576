// How every widget draws the path of a descent, and its progress.
import type { DescentFrame } from "#wasm/smooth";
import type { Racer } from "../../experiments/race.ts";
import { extent, stepAxis } from "../../ui/axis.ts";
import type { Panel } from "../../ui/panel.ts";
import { DASHES } from "../../ui/pen.ts";
import type { LegendEntry, Plot } from "../../ui/plot.ts";
import type { Sheet } from "../../ui/files.ts";
import type { Theme } from "../../ui/theme.ts";

export const ringMark = (theme: Theme, label = "start"): LegendEntry => ({
  label,
  colour: theme.ink,
  shape: "ring",
  size: 6,
  width: 0,
  halo: true,
});
export const endMark = (colour: string, label = "end"): LegendEntry => ({
  label,
  colour,
  shape: "diamond",
  size: 5,
  width: 0,
  halo: true,
});

/** Runs differ in dash as well as in colour. */
export const runStyle = (theme: Theme, index: number, label: string): LegendEntry => ({
  label,
  colour: theme.series[index] ?? theme.ink,
  dash: DASHES[index],
});

type Surface = Pick<Plot, "path" | "marks">;

export interface Course<Frame extends DescentFrame = DescentFrame> {
  run: Racer;
  detail: Frame;
  style: LegendEntry;
}

/** Bold up to the step on show, and faint beyond. `place` says where a point with its value goes. */
export function drawPaths(
  surface: Surface,
  courses: Course[],
  place: (point: number[], value: number) => number[] = (point) => point,
): void {
  const paths = courses
    .filter(({ run }) => run.path.points.length > 0)
    .map(({ run: { path, steps }, detail: { step, to }, style }) => {
      const all = path.points.map((point, k) => place(point, path.values[k] ?? NaN));
      const sofar = [...all.filter((_, k) => (path.steps[k] ?? 0) < step), place(to.x, to.value)];
      return { all, sofar, style, isShort: steps <= 100, isUnderWay: step < steps };
    });
  // In layers, so that one run's halo does not rub out another's line.
  for (const { sofar, style } of paths) surface.path(sofar, { ...style, halo: "alone" });
  for (const { all, sofar, style, isShort, isUnderWay } of paths) {
    if (isUnderWay) surface.path(all, { ...style, width: 1.2, opacity: 0.45 });
    surface.path(sofar, style);
    if (isShort) surface.marks(sofar, { ...style, size: 2.4 });
  }
  for (const { all, sofar, style, isUnderWay } of paths) {
    surface.marks(all.slice(-1), { ...endMark(style.colour), opacity: isUnderWay ? 0.5 : 1 });
    if (isUnderWay) surface.marks(sofar.slice(-1), { ...style, size: 5, halo: true });
  }
}

export interface Series {
  style: LegendEntry;
  xs: number[];
  ys: number[];
  /** The point to mark. */
  now: number[];
}

export const lossSeries = (run: Racer, frame: DescentFrame, style: LegendEntry): Series => ({
  style,
  xs: run.path.steps,
  ys: run.path.values,
  now: [frame.step, frame.to.value],
});

/** The axis is logarithmic where positive values span more than a few decades, unless `linear`. */
export function drawProgress(
  panel: Panel,
  theme: Theme,
  series: Series[],
  { x = "step", y = "f", linear = false } = {},
): Plot {
  const lists = series.map(({ ys }) => ys);
  const [low, high] = extent(lists, { room: 0 });
  const least = extent(lists, { log: true, room: 0 })[0];
  const log = !linear && low >= 0 && high > 300 * least;
  const plot = panel.draw(theme, {
    x: stepAxis(Math.max(...series.map(({ xs }) => xs.at(-1) ?? 0)), x),
    y: { label: log ? `${y} (log scale)` : y, domain: extent(lists, { log }), log },
    legend: series.map(({ style }) => style),
  });
  for (const { style, xs, ys, now } of series) {
    plot.curve(xs, ys, style);
    plot.marks([now], { ...style, halo: true });
  }
  return plot;
}

export function pathSheet(runs: Racer[], variables: string[]): Sheet {
  const rows = runs.flatMap(({ method, rate, path }) =>
    path.steps.map((step, i) => [method, rate, step, ...(path.points[i] ?? []), path.values[i] ?? NaN]),
  );
  return { columns: ["method", "rate", "step", ...variables, "f"], rows };
}
