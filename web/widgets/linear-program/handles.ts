// Dragging a model's rows and its objective.
import type { Excerpt } from "#wasm/linear";
import type { Region } from "../../experiments/linear-program/model-run.ts";
import type { Pair, Window } from "../../experiments/parameters.ts";
import type { Handle } from "../../ui/panel.ts";
import { between } from "../parts/region.ts";

const MOST_DRAGGED = 12;
const ARROW = 0.17;

const spansOf = ([left, right, bottom, top]: Window): Pair => [right - left, top - bottom];
const rounded = (value: number, size: number) =>
  Number(
    (
      Math.round(value / 10 ** (Math.floor(Math.log10(size)) - 2)) *
      10 ** (Math.floor(Math.log10(size)) - 2)
    ).toPrecision(12),
  );

/** The direction that improves the objective. On the screen it is square to the lines of equal objective. */
export function objectiveArrow({ variables, maximise }: Excerpt, window: Window): [from: Pair, tip: Pair] {
  const [width, height] = spansOf(window);
  const [across = 0, up = 0] = variables.map(
    ({ cost }, j) => (maximise ? cost : -cost) * (j === 0 ? width : height),
  );
  const length = Math.hypot(across, up) / ARROW || 1;
  const from: Pair = [window[0] + 0.79 * width, window[2] + 0.79 * height];
  return [from, [from[0] + (across / length) * width, from[1] + (up / length) * height]];
}

export function modelHandles(
  model: Excerpt,
  { window, edges }: Region,
  change: (model: Excerpt) => void,
): Handle[] {
  if (model.format !== "textbook" || edges.length > MOST_DRAGGED) return [];
  const [width, height] = spansOf(window);
  const rows = edges.flatMap(({ row, side, ends }): Handle[] => {
    const [bounds, [a = 0, b = 0] = []] = [model.rows[row], model.matrix[row]];
    if (!bounds) return [];
    const move = ([x, y]: Pair) => {
      const level = rounded(a * x + b * y, Math.abs(a) * width + Math.abs(b) * height);
      const moved = bounds.lower === bounds.upper ? { lower: level, upper: level } : { [side]: level };
      change({ ...model, rows: model.rows.with(row, { ...bounds, ...moved }) });
    };
    return [{ label: `Row ${bounds.name}`, at: between(ends, 0.5), move }];
  });

  const [from, tip] = objectiveArrow(model, window);
  const turn = ([x, y]: Pair) => {
    const direction = [(x - from[0]) / width ** 2, (y - from[1]) / height ** 2];
    const size = Math.max(...model.variables.map(({ cost }) => Math.abs(cost))) || 1;
    const factor = (model.maximise ? size : -size) / Math.max(...direction.map(Math.abs));
    if (Number.isFinite(factor))
      change({
        ...model,
        variables: model.variables.map((variable, j) => ({
          ...variable,
          cost: rounded(factor * (direction[j] ?? 0), size),
        })),
      });
  };
  return [{ label: "Objective", at: tip, move: turn }, ...rows];
}
