import { type TemplateResult, html, nothing } from "lit";
import { createRef, ref } from "lit/directives/ref.js";
import type { Pair } from "../experiments/parameters.ts";
import type { Axis } from "./axis.ts";
import { sizeOf } from "./canvas-size.ts";
import { Detail } from "./detail.ts";
import { prettyPoint, snapped } from "./format.ts";
import { Pen } from "./pen.ts";
import { type Layout, Plot } from "./plot.ts";
import type { Theme } from "./theme.ts";

/** Something in a plot that is moved by pointer or arrow keys. The plot draws it; the panel makes it grabbable. */
export interface Handle {
  label: string;
  at: Pair;
  /** Without it, the handle is only pressed. */
  move?: (to: Pair) => void;
  /** It moves only sideways. */
  horizontal?: boolean;
  /** Its x is a multiple of this. */
  unit?: number;
  /** A click, or Enter. */
  press?: () => void;
}

const ARROWS: Record<string, Pair | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** The direction of an arrow key, which is then kept from the page around. */
export function arrowOf(event: KeyboardEvent): Pair | undefined {
  const arrow = ARROWS[event.key];
  if (arrow) {
    event.preventDefault();
    event.stopPropagation();
  }
  return arrow;
}

/** A canvas in a widget, with its handles. */
export class Panel {
  /** The latest drawing. */
  plot: Plot | undefined;
  dragging = false;
  /** Called when a drag ends. */
  released: (() => void) | undefined;

  private readonly canvasRef = createRef<HTMLCanvasElement>();
  private handles: Handle[] = [];
  private grip: Pair = [0, 0];

  /** `shape` is a class that sets the proportions. */
  constructor(private readonly shape: "map" | "chart" | "strip" | "tall") {}

  get canvas(): HTMLCanvasElement {
    return this.canvasRef.value as HTMLCanvasElement;
  }

  /** Before the panel is on the page, a likely width. */
  get width(): number {
    return this.canvasRef.value ? sizeOf(this.canvas)[0] : 440;
  }

  get height(): number {
    return sizeOf(this.canvas)[1];
  }

  get detail(): Detail | undefined {
    return Detail.of(this.canvasRef.value);
  }

  /** For a picture with no axes. */
  blank(theme: Theme): Pen {
    return Pen.on(this.canvas, theme);
  }

  /** `description` is what a screen reader says of the picture. */
  template(description: string, handles: Handle[] = [], overlay: unknown = nothing): TemplateResult {
    this.handles = handles;
    return html`<div class="panel ${this.shape}">
      <canvas ${ref(this.canvasRef)} role="img" aria-label=${description}></canvas>
      ${overlay} ${handles.map((handle) => this.handleTemplate(handle))}
    </div>`;
  }

  draw(theme: Theme, layout: Layout): Plot {
    const plot = (this.plot = new Plot(this.canvas, theme, layout));
    const box = this.canvas.parentElement;
    if (layout.map)
      for (const [name, value] of Object.entries(plot.area))
        box?.style.setProperty(`--${name}`, `${value}px`);
    const buttons = box?.querySelectorAll<HTMLElement>(".handle") ?? [];
    buttons.forEach((button, i) => {
      const at = this.handles[i]?.at ?? [];
      const [x, y] = plot.pixel(at);
      button.hidden = !plot.contains(at);
      button.style.translate = `${x}px ${y}px`;
    });
    return plot;
  }

  /** The pointer in the canvas's own pixels, also where the page is scaled, as slides are. */
  pixelOf({ clientX, clientY }: MouseEvent): Pair {
    const box = this.canvas.getBoundingClientRect();
    const scale = this.canvas.clientWidth / box.width;
    return [(clientX - box.left) * scale, (clientY - box.top) * scale];
  }

  /** The data point at a pixel, kept inside the axes. */
  pointAt([x, y]: Pair): Pair {
    const { plot } = this;
    if (!plot) return [0, 0];
    const inside = (value: number, { domain, log }: Axis) => {
      const [low, high] = [Math.min(...domain), Math.max(...domain)];
      return Math.min(Math.max(snapped(value, log ? value : high - low), low), high);
    };
    return [inside(plot.x.value(x), plot.x.axis), inside(plot.y.value(y), plot.y.axis)];
  }

  private handleTemplate(handle: Handle): TemplateResult {
    const { unit } = handle;
    const onGrid = ([x, y]: Pair): Pair => [unit ? unit * Math.round(x / unit) : x, y];
    const grab = (event: PointerEvent) => {
      const [x, y] = this.pixelOf(event);
      const [atX, atY] = this.plot?.pixel(handle.at) ?? [x, y];
      this.grip = [atX - x, atY - y];
      this.dragging = true;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
    };
    const drag = (event: PointerEvent) => {
      if (!this.dragging) return;
      const [x, y] = this.pixelOf(event);
      handle.move?.(onGrid(this.pointAt([x + this.grip[0], y + this.grip[1]])));
    };
    const drop = () => {
      this.dragging = false;
      this.released?.();
    };
    const nudge = (event: KeyboardEvent) => {
      const arrow = arrowOf(event);
      if (!arrow || !this.plot) return;
      const distance = Math.max(
        this.plot.area.width / (event.shiftKey ? 10 : 100),
        unit ? this.plot.x.pixel(unit) - this.plot.x.pixel(0) : 0,
      );
      const [x, y] = this.plot.pixel(handle.at);
      const [toX, toY] = onGrid(this.pointAt([x + arrow[0] * distance, y - arrow[1] * distance]));
      // Until the next drawing, further presses go on from here.
      handle.at = [arrow[0] ? toX : handle.at[0], arrow[1] ? toY : handle.at[1]];
      handle.move?.(handle.at);
    };
    const place = prettyPoint(handle.horizontal ? handle.at.slice(0, 1) : handle.at);
    return html`<button
      type="button"
      class="handle"
      aria-label=${handle.move ? `${handle.label} at ${place}. Arrow keys move it.` : handle.label}
      @pointerdown=${grab}
      @pointermove=${drag}
      @lostpointercapture=${drop}
      @keydown=${nudge}
      @click=${handle.press}
    ></button>`;
  }
}
