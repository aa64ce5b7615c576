// The probability simplex of three shares, drawn as a triangle.
import type { Pair } from "../../experiments/parameters.ts";
import { drawImage } from "../../ui/image.ts";
import type { Panel } from "../../ui/panel.ts";
import type { LegendEntry, Plot } from "../../ui/plot.ts";
import type { Terrain } from "../../ui/terrain.ts";
import type { Theme } from "../../ui/theme.ts";

export const HEIGHT = Math.sqrt(3) / 2;
const CORNERS = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

export const place = ([, y = NaN, z = NaN]: number[]): Pair => [y + z / 2, z * HEIGHT];

export function drawTriangle(
  panel: Panel,
  theme: Theme,
  terrain: Terrain,
  names: string[],
  legend: LegendEntry[],
): Plot {
  const plot = panel.draw(theme, {
    x: { label: "", domain: [-0.07, 1.07] },
    y: { label: "", domain: [-0.14, 1] },
    map: true,
    bare: true,
    legend,
    colourBar: { label: "f", ...terrain },
  });
  const corners = CORNERS.map((corner) => plot.pixel(place(corner)));
  const [[left, top], [right, bottom]] = [plot.pixel([0, HEIGHT]), plot.pixel([1, 0])];
  plot.pen.within(corners, () =>
    drawImage(plot.pen.context, terrain.image, [left, top, right - left, bottom - top]),
  );
  plot.pen.line([...corners, ...corners.slice(0, 1)], { colour: theme.ink, width: 1 });
  corners.forEach(([x, y], i) =>
    plot.pen.text(`${names[i] ?? ""} = 1`, [x, y + (i === 2 ? -12 : 13)], "center", theme.ink),
  );
  return plot;
}
