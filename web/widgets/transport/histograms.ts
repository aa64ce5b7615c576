import type { Pair } from "../../experiments/parameters.ts";
import { drawImage } from "../../ui/image.ts";
import type { Panel } from "../../ui/panel.ts";
import type { LegendEntry, Plot } from "../../ui/plot.ts";
import type { Theme } from "../../ui/theme.ts";
import { shade } from "../parts/tiles.ts";
import { pretty } from "../../ui/format.ts";

export const sumOf = (values: number[]) => values.reduce((sum, value) => sum + value, 0);

const binsOf = (count: number): Pair => [-0.5, count - 0.5];

/** Bars, and over them a mark for each of `marked`. */
export function drawHistogram(
  panel: Panel,
  theme: Theme,
  bars: LegendEntry & { heights: number[] },
  marked: LegendEntry & { heights: number[] },
  top: number,
): Plot {
  const plot = panel.draw(theme, {
    x: { label: "place", domain: binsOf(bars.heights.length), whole: true },
    y: { label: "mass", domain: [0, top] },
    legend: [{ ...bars, shape: "square", width: 0 }, marked],
  });
  bars.heights.forEach((height, k) => plot.box([k - 0.45, k + 0.45, 0, height], bars));
  plot.marks([...marked.heights.entries()], marked);
  return plot;
}

/** The shade goes by the square root of the mass, so that faint routes show. */
export function drawPlan(
  panel: Panel,
  theme: Theme,
  plan: number[][],
  label: string,
  colour: string,
  names?: { from: string[]; to: string[] },
): void {
  const [width, height] = [plan[0]?.length ?? 1, Math.max(plan.length, 1)];
  const first = names ? 1 : 0;
  const axisOf = (name: "from" | "to", domain: Pair) => ({
    label: names ? "" : name,
    domain,
    whole: true,
    ...(names && { names: names[name] }),
  });
  const entries = plan.flat();
  const largest = entries.reduce((most, mass) => Math.max(most, mass), 1e-300);
  const plot = panel.draw(theme, {
    x: axisOf("to", [first - 0.5, first + width - 0.5]),
    y: axisOf("from", [first + height - 0.5, first - 0.5]),
    map: true,
    legend: [
      {
        label: largest > 1e-300 ? `${label}: ${pretty(largest, 2)} at its fullest` : label,
        colour,
        shape: "square",
        width: 0,
      },
    ],
  });
  const colourOf = shade(colour);
  const { context } = plot.pen;
  context.imageSmoothingEnabled = false;
  const pixels = Uint32Array.from({ length: width * height }, (_, k) =>
    colourOf(Math.sqrt((entries[k] ?? 0) / largest)),
  );
  drawImage(context, { width, height, pixels }, [
    plot.area.left,
    plot.area.top,
    plot.area.width,
    plot.area.height,
  ]);
  if (plot.area.width / width < 38 || plot.area.height / height < 16) return;
  plan.forEach((row, i) =>
    row.forEach((mass, j) => {
      if (mass >= 5e-4)
        plot.pen.text(
          mass.toFixed(3),
          plot.pixel([first + j, first + i]),
          "center",
          mass > 0.55 * largest ? theme.surface : theme.ink,
        );
    }),
  );
}
