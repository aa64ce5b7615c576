import { type TemplateResult, html } from "lit";
import type { ContourStyle, Contours } from "#wasm/smooth";
import { type Pair, VIEW_LIMIT, type Window } from "../experiments/parameters.ts";
import { iconButton } from "./buttons.ts";
import { snapped } from "./format.ts";
import { type Handle, Panel, arrowOf } from "./panel.ts";
import type { LegendEntry, Plot } from "./plot.ts";
import { Ground, type Labels, type Terrain } from "./terrain.ts";
import type { Theme } from "./theme.ts";

interface ContourSource {
  call(method: "contours", window: Window, side: number, style: ContourStyle): Promise<Contours>;
}

interface Actions {
  /** Sets the `view` parameter. */
  look(view: string): void;
  /** The view that holds all there is to see. */
  fit(): Window | "auto" | undefined;
  tap?(point: Pair): void;
}

/** The smallest square window around some points, with a margin. */
export function squareAround(points: readonly (readonly number[])[], margin = 0.12): Window {
  const range = (axis: number): Pair =>
    points.reduce<Pair>(
      ([low, high], point) => [Math.min(low, point[axis] ?? 0), Math.max(high, point[axis] ?? 0)],
      [Infinity, -Infinity],
    );
  const [[left, right], [bottom, top]] = [range(0), range(1)];
  const [x, y] = [(left + right) / 2, (bottom + top) / 2];
  const half = Math.max((0.5 + margin) * Math.max(right - left, top - bottom), 1e-6 * Math.hypot(x, y)) || 1;
  return [x - half, x + half, y - half, y + half];
}

/** A function's contours over the plane, which can be panned and zoomed. */
export class Plane {
  readonly panel = new Panel("map");
  readonly ground = new Ground(this.panel);
  /** Ahead of the drawing while a gesture goes on. */
  private window: Window = [-1, 1, -1, 1];
  private readonly pointers = new Map<number, Pair>();
  private travelled = 0;

  constructor(private readonly actions: Actions) {}

  /** The contours of a run's formula. */
  terrain(
    run: ContourSource,
    formula: string,
    window: Window,
    ramp: string[],
    theme: Theme,
  ): Promise<Terrain> {
    return this.ground.shade(formula, window, ramp, theme, (...args) => run.call("contours", ...args));
  }

  template(description: string, handles: Handle[]): TemplateResult {
    const overlay = html`<div
        class="pad"
        tabindex="0"
        role="application"
        aria-label="View of the plane. Arrow keys pan it."
        @pointerdown=${this.press}
        @pointermove=${this.slide}
        @pointerup=${this.lift}
        @pointercancel=${this.lift}
        @wheel=${{ handleEvent: this.wheel, passive: false }}
        @keydown=${this.key}
      ></div>
      <div class="zoom">
        ${iconButton("plus", "Zoom in", () => {
          this.transform(2 / 3);
        })}
        ${iconButton("minus", "Zoom out", () => {
          this.transform(3 / 2);
        })}
        ${iconButton("fit", "Fit the view", () => {
          this.look(this.actions.fit());
        })}
      </div>`;
    return this.panel.template(description, handles, overlay);
  }

  draw(
    theme: Theme,
    terrain: Terrain,
    height: string | undefined,
    legend: LegendEntry[],
    axes: Labels = {},
  ): Plot {
    if (this.pointers.size === 0) this.window = terrain.window;
    return this.ground.draw(theme, terrain, { ...axes, height }, legend);
  }

  /** Axes alone, for a picture with no contours. */
  axes(theme: Theme, window: Window, { x, y }: { x: string; y: string }, legend: LegendEntry[]): Plot {
    if (this.pointers.size === 0) this.window = window;
    const [left, right, bottom, top] = window;
    return this.panel.draw(theme, {
      x: { label: x, domain: [left, right] },
      y: { label: y, domain: [bottom, top] },
      map: true,
      legend,
    });
  }

  private look(window: Window | "auto" | undefined): void {
    if (window === "auto") this.actions.look(window);
    if (!window || window === "auto") return;
    const span = Math.min(window[1] - window[0], window[3] - window[2]);
    const reach = Math.max(...window.map(Math.abs));
    if (reach > VIEW_LIMIT || span < 1e-8 * Math.max(reach, 1e-3)) return;
    this.window = window;
    this.actions.look(window.map((edge) => snapped(edge, span / 4)).join(","));
  }

  /** Scales the view about a point and then shifts it; both are given as shares of the view. */
  private transform(
    scale: number,
    [shiftX, shiftY]: Pair = [0, 0],
    [aboutX, aboutY]: Pair = [0.5, 0.5],
  ): void {
    const move = (low: number, high: number, shift: number, about: number): Pair => {
      const start = low + (high - low) * (about * (1 - scale) + shift * scale);
      return [start, start + (high - low) * scale];
    };
    const [left, right, bottom, top] = this.window;
    this.look([...move(left, right, shiftX, aboutX), ...move(bottom, top, shiftY, aboutY)]);
  }

  private shareOf(event: MouseEvent): Pair {
    const [x, y] = this.panel.pixelOf(event);
    const { left = 0, top = 0, width = 1, height = 1 } = this.panel.plot?.area ?? {};
    return [(x - left) / width, 1 - (y - top) / height];
  }

  private readonly press = (event: PointerEvent) => {
    if (event.button !== 0) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.travelled = this.pointers.size;
    this.pointers.set(event.pointerId, this.shareOf(event));
  };

  /** One pointer pans. With two, the other one is the fixed point of a pinch. */
  private readonly slide = (event: PointerEvent) => {
    const from = this.pointers.get(event.pointerId);
    if (!from) return;
    const to = this.shareOf(event);
    const distance = (a: Pair, b: Pair) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    if (this.travelled + distance(from, to) < 0.015) return;
    this.travelled += distance(from, to);
    this.pointers.set(event.pointerId, to);
    const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) this.transform(distance(from, other) / Math.max(distance(to, other), 0.01), [0, 0], other);
    else this.transform(1, [from[0] - to[0], from[1] - to[1]]);
  };

  private readonly lift = (event: PointerEvent) => {
    const wasDown = this.pointers.delete(event.pointerId);
    if (wasDown && event.type === "pointerup" && this.travelled === 0)
      this.actions.tap?.(this.panel.pointAt(this.panel.pixelOf(event)));
  };

  /** A plain wheel scrolls the page. A trackpad's pinch arrives with ctrlKey. */
  private readonly wheel = (event: WheelEvent) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.transform(Math.exp(Math.max(-30, Math.min(30, event.deltaY)) / 120), [0, 0], this.shareOf(event));
  };

  private readonly key = (event: KeyboardEvent) => {
    const arrow = arrowOf(event);
    if (arrow) this.transform(1, [arrow[0] / 10, arrow[1] / 10]);
  };
}
