import type { Window } from "../../experiments/parameters.ts";
import type { TransportRun } from "../../experiments/transport/run.ts";
import type { Panel } from "../../ui/panel.ts";
import type { LegendEntry, Plot } from "../../ui/plot.ts";
import type { Theme } from "../../ui/theme.ts";
import { between } from "../parts/region.ts";

export type Routes = ReturnType<TransportRun["routes"]>;

const MOST_DRAWN = 1000;

export const cloudStyles = (theme: Theme, size: number): [LegendEntry, LegendEntry] => [
  { label: "from", colour: theme.series[0], shape: "dot", size, width: 0 },
  { label: "to", colour: theme.series[1], shape: "square", size: 0.9 * size, width: 0 },
];

/** A route is as dark as its share of its source's mass. */
export function drawRoutes(
  panel: Panel,
  theme: Theme,
  [left, right, bottom, top]: Window,
  routes: Routes,
  which: "exact" | "entropic",
  time: number,
): Plot {
  const { sources, sinks } = routes;
  const [from, to] = cloudStyles(theme, sources.length > 300 ? 1.2 : 2.3);
  const route = {
    label: which === "exact" ? "exact plan" : "Sinkhorn's plan",
    colour: theme.muted,
    width: 1,
  };
  const moving: LegendEntry = {
    label: "on the way",
    colour: theme.series[2],
    shape: "square",
    size: 1.8,
    width: 0,
    opacity: 0.8,
  };
  const plot = panel.draw(theme, {
    x: { label: "x", domain: [left, right] },
    y: { label: "y", domain: [bottom, top] },
    map: true,
    legend: which === "exact" ? [route, from, to] : [route, moving],
  });
  const parcels = (routes[which] ?? []).map(([source = 0, sink = 0, share = 0]) => ({
    ends: [sources[source] ?? [], sinks[sink] ?? []],
    weight: Math.ceil(3 * share),
  }));
  for (const weight of [1, 2, 3]) {
    const chosen = parcels.filter((parcel) => parcel.weight === weight).map(({ ends }) => ends);
    plot.path(
      chosen.flatMap((ends) => [...ends, [NaN, NaN]]),
      { ...route, opacity: 0.06 * 2 ** weight },
    );
    plot.marks(
      chosen.map((ends) => between(ends, time)),
      { ...moving, size: 0.6 + 0.4 * weight },
    );
  }
  plot.marks(sources.slice(0, MOST_DRAWN), from);
  plot.marks(sinks.slice(0, MOST_DRAWN), to);
  if (!routes[which])
    plot.pen.text(
      "Too many points for the exact plan.",
      [plot.area.left + plot.area.width / 2, plot.area.top + 12],
      "center",
      theme.ink,
      true,
    );
  return plot;
}
