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
  const descent = { label: "descent", colour: theme.series[0], width: 1.6 };
  const smooth = { label: "gradient flow", colour: theme.ink, width: 1.2, dash: [2, 3] };
  const plot = panel.draw(theme, {
    x: steps,
    y: {
      label: "coefficients",
      domain: extent(flow.coefficients, { room: 0.25 }),
    },
    legend: [descent, smooth],
  });
  solution.forEach((limit, j) => {
    plot.horizontal(limit, { colour: theme.series[1], width: 1, dash: [5, 4], opacity: 0.7 });
    plot.curve(history.steps, history.coefficients[j] ?? [], descent);
    plot.curve(flow.steps, flow.coefficients[j] ?? [], smooth);
  });
  plot.vertical(frame.step, { colour: theme.muted, width: 1 });

  // Curves that end close together share a label.
  const labels: { y: number; names: string[] }[] = [];
  column(flow.coefficients, flow.steps.length - 1).forEach((value, j) => {
    const y = plot.y.pixel(value);
    const shared =
      labels.find((label) => Math.abs(label.y - y) < 13) ?? labels[labels.push({ y, names: [] }) - 1];
    shared?.names.push(`b${subscript(j)}`);
  });
  for (const { y, names } of labels)
    plot.pen.text(
      names.slice(0, 6).join(" ") + (names.length > 6 ? " …" : ""),
      [plot.area.left + plot.area.width - 14, y - 8],
      "right",
      theme.ink,
      true,
    );
}
