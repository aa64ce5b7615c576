// Points of two classes in the plane, which can be dragged, added and removed.
import { type TemplateResult, html } from "lit";
import type { Pair, Window } from "../../experiments/parameters.ts";
import type { Handle } from "../../ui/panel.ts";
import { squareAround } from "../../ui/plane.ts";
import type { LegendEntry } from "../../ui/plot.ts";
import type { Theme } from "../../ui/theme.ts";

export const MOST_DRAGGED = 80;
export const writtenPoints = (points: number[][]) => points.map((point) => point.join(",")).join("; ");

export function homeOf(points: number[][]): Window {
  return points.every((point) => point.every((value) => Math.abs(value) <= 3))
    ? [-3, 3, -3, 3]
    : squareAround(points);
}

export const classStyles = (theme: Theme, names: string[]) =>
  names.map((name, label): LegendEntry => ({
    label: `class ${name}`,
    colour: theme.series[1 - label] ?? "",
    shape: label ? "triangle" : "dot",
    width: 0,
    halo: true,
  }));

const REMOVE = 2;

export class PointEditor {
  private tool = 1;

  /** `names` are those of the two classes. */
  constructor(
    private readonly names: [string, string],
    private readonly points: () => number[][],
    private readonly set: (points: string) => void,
    private readonly render: () => void,
  ) {}

  handles(): Handle[] {
    const points = this.points();
    return (points.length <= MOST_DRAGGED ? points : []).map(([x = 0, y = 0, label = 0], i) => ({
      label: `Point ${i + 1}, of class ${this.names[label === 1 ? 1 : 0]}`,
      at: [x, y],
      move: (to) => this.set(writtenPoints(points.with(i, [...to, label]))),
      press: () => {
        if (this.tool === REMOVE) this.tap([x, y]);
      },
    }));
  }

  template(): TemplateResult {
    const pick = (tool: number) => () => {
      this.tool = tool;
      this.render();
    };
    return html`<div class="chips" role="group" aria-label="What a click does">
      A click will
      ${[...this.names.map((name) => `Add a ${name}`), "Remove"].map((name, i) => html`<button type="button" class="chip" aria-pressed=${i === this.tool ? "true" : "false"} @click=${pick(i)}>${name}</button>`)}
    </div>`;
  }

  tap([x, y]: Pair): void {
    const points = this.points();
    const distance = ([atX = 0, atY = 0]: number[]) => Math.hypot(atX - x, atY - y);
    const nearest = points.reduce((best, point) => (distance(point) < distance(best) ? point : best));
    const label = this.tool === 1 ? 1 : (points.find((point) => point[2] !== 1)?.[2] ?? 0);
    if (this.tool !== REMOVE) this.set(writtenPoints([...points, [x, y, label]]));
    else if (points.length > 1) this.set(writtenPoints(points.filter((point) => point !== nearest)));
  }
}
