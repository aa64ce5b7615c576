import { extent, stepAxis } from "../../ui/axis.ts";
import type { Panel } from "../../ui/panel.ts";
import type { LegendEntry, Plot } from "../../ui/plot.ts";
import type { Theme } from "../../ui/theme.ts";

/** The batch loss on a log scale, up to the last step that there will be. `others` are more values to leave room for. */
export function drawLoss(
  panel: Panel,
  theme: Theme,
  history: number[][],
  last: number,
  legend: LegendEntry[] = [],
  others: number[] = [],
): Plot {
  const style = { label: "batch loss", colour: theme.series[0], width: 1.5 };
  const plot = panel.draw(theme, {
    x: stepAxis(last),
    y: {
      label: "log scale",
      domain: extent([history.map(([, loss = NaN]) => loss), others], { log: true }),
      log: true,
    },
    legend: [style, ...legend],
  });
  plot.path(history, style);
  const { left, top, width, height } = plot.area;
  if (history.length === 0)
    plot.pen.text(
      "No training has been done here.",
      [left + width / 2, top + height / 2],
      "center",
      theme.muted,
      true,
    );
  return plot;
}

export const lossSheet = (history: number[][]) => ({ columns: ["step", "mean_batch_loss"], rows: history });
