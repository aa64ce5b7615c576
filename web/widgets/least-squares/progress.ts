// Descent and the gradient flow, step by step.
import { type Axis, extent } from "../../ui/axis.ts";
import { subscript } from "../../ui/format.ts";
import type { Panel } from "../../ui/panel.ts";
import type { Theme } from "../../ui/theme.ts";
import type { FitScene } from "./scene.ts";
import { column } from "../../experiments/lists.ts";

export function drawError(
  panel: Panel,
  theme: Theme,
  { result, backdrop: { flow }, frame }: FitScene,
  steps: Axis,
): void {
  const { history } = result;
  const descent = { label: "descent", colour: theme.series[0], width: 2.4 };
  const smooth = { label: "gradient flow", colour: theme.ink, width: 1.2, dash: [2, 3] };
  const floor = { label: "closed form", colour: theme.series[1], dash: [8, 4] };
  // An exact fit's error is rounding, some thirty decades down, and would flatten the rest.
  const lowest =
    result.meanSquaredError > 1e-20 * (history.meanSquaredErrors[0] ?? 0) ? [result.meanSquaredError] : [];
  const plot = panel.draw(theme, {
    x: steps,
    y: {
      label: "MSE (log scale)",
      domain: extent([history.meanSquaredErrors, lowest], { log: true }),
      log: true,
    },
    legend: [descent, smooth, floor],
  });
  plot.curve(history.steps, history.meanSquaredErrors, descent);
  plot.curve(flow.steps, flow.meanSquaredErrors, smooth);
  plot.horizontal(result.meanSquaredError, floor);
  plot.marks([[frame.step, frame.descent.meanSquaredError]], { ...descent, halo: true });
}

export function drawCoefficients(
  panel: Panel,
  theme: Theme,
  { result, backdrop: { flow }, frame }: FitScene,
  steps: Axis,
): void {
  const { history, solution } = result;
  const descent = { label: "descent", colour: theme.ink, width: 1.6 };
  const smooth = { label: "flow", colour: theme.ink, width: 1.2, dash: [2, 3] };
  const exact = { label: "closed form", colour: theme.ink, width: 1, dash: [5, 4], opacity: 0.6 };
  const colourOf = (j: number) => theme.series[j % 6] ?? theme.ink;
  const plot = panel.draw(theme, {
    x: steps,
    y: {
      label: "coefficients",
      domain: extent(flow.coefficients, { room: 0.25 }),
    },
    legend: [descent, smooth, exact],
  });
  solution.forEach((limit, j) => {
    plot.horizontal(limit, { ...exact, colour: colourOf(j) });
    plot.curve(history.steps, history.coefficients[j] ?? [], { ...descent, colour: colourOf(j) });
    plot.curve(flow.steps, flow.coefficients[j] ?? [], smooth);
  });
  plot.vertical(frame.step, { colour: theme.muted, width: 1 });
  if (solution.length > theme.series.length) return; // colours repeat, so names would mislead
  const ends = column(flow.coefficients, flow.steps.length - 1);
  plot.names(
    ends.map((y, j) => ({ name: `b${subscript(j)}`, y, colour: colourOf(j) })),
    "right",
    14,
  );
}
