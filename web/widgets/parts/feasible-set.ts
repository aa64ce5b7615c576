// The feasible set of a nonlinear program in the plane, over its objective's contours.
import type { Boundaries } from "#wasm/convex";
import { GAP } from "../../ui/pen.ts";
import type { Plot } from "../../ui/plot.ts";
import type { Terrain } from "../../ui/terrain.ts";
import { type Theme, packColour } from "../../ui/theme.ts";

export interface FeasiblePicture {
  terrain: Terrain;
  boundaries: Boundaries;
}

/** The colour over what is not feasible. */
export const veilOf = (theme: Theme) => packColour(`${theme.surface}b4`);

export function drawFeasibleSet(
  plot: Plot,
  theme: Theme,
  boundaries: Boundaries,
  binding: number[] = [],
): void {
  plot.image(boundaries.infeasible);
  plot.pen.context.lineCap = "round";
  boundaries.curves.forEach((segments, i) =>
    plot.path(
      segments.flatMap((ends) => [ends.slice(0, 2), ends.slice(2), GAP]),
      { colour: theme.ink, width: binding.includes(i) ? 2.4 : 1.1 },
    ),
  );
}
