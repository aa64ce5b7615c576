import type { LegendEntry, Plot } from "../../ui/plot.ts";
import type { Detail } from "./scene.ts";

const stylesFor = (colour: string) =>
  ({
    velocity: { label: "velocity", colour, width: 2.6, halo: true },
    lookAhead: { label: "look-ahead", colour, shape: "triangle", size: 4.5, width: 0, halo: true },
    rates: { label: "rate of each coordinate", colour, width: 5, opacity: 0.55 },
    modelContour: { label: "model", colour, width: 1.5, dash: [3, 3], halo: true },
    trials: { label: "tried", colour, shape: "cross", size: 4, width: 0, halo: true },
  }) satisfies Record<string, LegendEntry>;

function partsOf({ working, modelContour, settings }: Detail) {
  return {
    velocity: settings.name !== "adam" && working.velocity.length > 0, // Adam's is an average gradient, not a move
    lookAhead: working.lookAhead.length > 0,
    rates: working.rates.length > 0,
    modelContour: modelContour.length > 0,
    trials: working.trials.length > 1,
  };
}

export function hiddenStateLegend(details: Detail[], colour: string): LegendEntry[] {
  const isDrawn = (name: string) =>
    details.some((detail) => partsOf(detail)[name as keyof ReturnType<typeof partsOf>]);
  return Object.entries(stylesFor(colour)).flatMap(([name, style]) => (isDrawn(name) ? [style] : []));
}

/** What a method carried into, or tried during, its latest step. */
export function drawHiddenState(plot: Plot, detail: Detail, colour: string): void {
  const { working, from, to } = detail;
  const [styles, parts] = [stylesFor(colour), partsOf(detail)];
  if (parts.modelContour) plot.path(detail.modelContour, styles.modelContour);
  if (parts.trials) {
    const tried = working.trials.map((row) => row.slice(2));
    plot.path([from.x, ...tried], { colour, width: 1, dash: [2, 3] });
    plot.marks(tried.slice(0, -1), styles.trials);
  }
  if (parts.lookAhead) {
    plot.path([from.x, working.lookAhead, to.x], { colour, width: 1, dash: [2, 2] });
    plot.marks([working.lookAhead], styles.lookAhead);
  }
  if (parts.velocity)
    plot.arrow(
      to.x,
      to.x.map((x, i) => x - (working.velocity[i] ?? 0)),
      styles.velocity,
    );
  if (parts.rates) {
    // The two arms are in the ratio of the two rates.
    const [x, y] = plot.pixel(to.x);
    const [across = 0, up = 0] = working.rates.map((rate) =>
      Math.max((34 * rate) / Math.max(...working.rates), 4),
    );
    plot.pen.line(
      [
        [x - across, y],
        [x + across, y],
      ],
      styles.rates,
    );
    plot.pen.line(
      [
        [x, y - up],
        [x, y + up],
      ],
      styles.rates,
    );
  }
}
