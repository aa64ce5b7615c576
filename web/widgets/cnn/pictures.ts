import type { CnnRun } from "../../experiments/cnn/run.ts";
import type { Panel } from "../../ui/panel.ts";
import type { Theme } from "../../ui/theme.ts";
import { drawTiles, shade } from "../parts/tiles.ts";

export type Inside = Awaited<ReturnType<CnnRun["read"]>>;

const DIGITS = Array.from({ length: 10 }, (_, digit) => String(digit));

function scaled(tiles: number[][]): number[][] {
  const largest = Math.max(1e-9, ...tiles.map((tile) => Math.max(...tile.map(Math.abs))));
  return tiles.map((tile) => tile.map((value) => value / largest));
}

export function drawReading(panel: Panel, theme: Theme, { reading }: Inside): void {
  const plot = panel.draw(theme, {
    x: { label: "digit", domain: [0.4, 10.6], names: DIGITS },
    y: { label: "probability", domain: [0, 1] },
  });
  reading?.probabilities.forEach((chance, digit) =>
    plot.box([digit + 0.65, digit + 1.35, 0, chance], {
      colour: theme.series[digit === reading.digit ? 0 : 1],
    }),
  );
}

/** The drawing as the network gets it, and then each layer. */
export function drawInside(
  panel: Panel,
  theme: Theme,
  { image, filters, maps: [first = [], second = []] }: Inside,
): void {
  const pen = panel.blank(theme);
  const { width } = panel;
  const ink = shade(theme.ink);
  const quarter = width / 4.5;
  pen.text("input", [0, 8]);
  drawTiles(pen, [image], { left: 0, top: 18, width: quarter, columns: 1 }, ink);
  const rest = { left: 1.15 * quarter, width: width - 1.15 * quarter, columns: 8 };
  pen.text("the first 16 filters", [rest.left, 8]);
  let top =
    18 +
    Math.max(
      quarter,
      drawTiles(pen, scaled(filters), { ...rest, top: 18 }, shade(theme.series[0], theme.series[1])),
    );
  for (const [label, maps, columns] of [
    ["what each filter finds, pooled", first, 8],
    ["the 32 maps of the second layer", second, 16],
  ] as const) {
    pen.text(label, [0, top + 10]);
    top += 20 + drawTiles(pen, scaled(maps), { left: 0, top: top + 20, width, columns }, ink);
  }
}

export function drawConfusion(panel: Panel, theme: Theme, confusion: number[][] | undefined): void {
  const plot = panel.draw(theme, {
    x: { label: "read as", domain: [0.5, 10.5], names: DIGITS },
    y: { label: "true digit", domain: [10.5, 0.5], names: DIGITS },
    map: true,
  });
  if (!confusion) plot.pen.text("No test digits have been tried yet.", plot.pixel([5.5, 5.5]), "center");
  const worst = Math.max(
    1,
    ...(confusion ?? []).flatMap((row, truth) => row.filter((_, read) => read !== truth)),
  );
  plot.pen.context.font = plot.pen.context.font.replace("12px", `${Math.min(12, plot.area.width / 25)}px`);
  confusion?.forEach((row, truth) =>
    row.forEach((count, read) => {
      if (count === 0) return;
      const style =
        read === truth
          ? { colour: theme.regions[1] ?? "", opacity: 0.7 }
          : { colour: theme.regions[0] ?? "", opacity: 0.15 + (0.85 * count) / worst };
      plot.box([read + 0.52, read + 1.48, truth + 0.52, truth + 1.48], style);
      plot.pen.text(String(count), plot.pixel([read + 1, truth + 1]), "center", theme.ink);
    }),
  );
}

/** Each has its pixels, and then its label and what it was read as. */
export function drawMistakes(panel: Panel, theme: Theme, mistakes: number[][]): void {
  const pen = panel.blank(theme);
  if (mistakes.length === 0) return;
  const pitch = Math.min(panel.width / 6, (panel.height - 54) / 2);
  pen.text("test digits that it misread: truth → reading", [0, 8]);
  [mistakes.slice(0, 6), mistakes.slice(6)].forEach((row, line) => {
    const top = 18 + line * (pitch + 18);
    drawTiles(
      pen,
      row.map((each) => each.slice(0, -2)),
      { left: 0, top, width: 6 * pitch, columns: 6 },
      shade(theme.ink),
    );
    row.forEach((each, k) =>
      pen.text(each.slice(-2).join(" → "), [(k + 0.5) * pitch, top + pitch + 7], "center", theme.ink),
    );
  });
}
