import type { Pair } from "../experiments/parameters.ts";
import { sizeOf } from "./canvas-size.ts";
import { FAR, cornersOf, isNear } from "./corners.ts";
import type { Theme } from "./theme.ts";

export const DASHES = [[], [7, 4], [2, 3], [9, 3, 2, 3], [4, 2], [12, 4]];

export type Shape = "dot" | "ring" | "square" | "diamond" | "cross" | "triangle";

/** How a line or mark looks. The legend draws its sample from the same style. */
export interface Style {
  colour: string;
  /** 0 draws marks only. */
  width?: number;
  dash?: number[] | undefined;
  shape?: Shape;
  size?: number;
  opacity?: number;
  /** An outline in the background colour, to stand out on contours. */
  halo?: boolean | "alone";
}

/** A runaway point, brought near along its line. */
function pulledIn([x, y]: Pair, [towardsX, towardsY]: Pair): Pair {
  const share = Math.min(1, FAR / Math.hypot(x - towardsX, y - towardsY));
  return [towardsX + (x - towardsX) * share, towardsY + (y - towardsY) * share];
}

/** In a list of points, this lifts the pen. */
export const GAP: Pair = [NaN, NaN];

/** Draws in CSS pixels. */
export class Pen {
  /** Clears a canvas, and gives it as many pixels as it has on the screen. */
  static on(canvas: HTMLCanvasElement, theme: Theme): Pen {
    const ratio = Math.min(devicePixelRatio, 3);
    const [width, height] = sizeOf(canvas);
    const size = { width: Math.round(width * ratio), height: Math.round(height * ratio) };
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    context.reset();
    context.scale(ratio, ratio);
    return new Pen(context, theme);
  }

  private constructor(
    readonly context: CanvasRenderingContext2D,
    readonly theme: Theme,
  ) {
    context.font = `12px ${getComputedStyle(context.canvas).fontFamily}`;
    context.textBaseline = "middle";
    context.lineJoin = "bevel";
  }

  line(points: readonly Pair[], style: Style): void {
    this.polyline(
      points.length,
      (i) => points[i]?.[0] ?? NaN,
      (i) => points[i]?.[1] ?? NaN,
      style,
    );
  }

  /** A gap is left at any point that is not finite. */
  polyline(count: number, xAt: (i: number) => number, yAt: (i: number) => number, style: Style): void {
    const { context } = this;
    context.beginPath();
    let lastX = NaN;
    let lastY = NaN;
    for (const [x, y] of cornersOf(count, xAt, yAt)) {
      if (isNear(lastX, lastY)) {
        if (isNear(x, y)) context.lineTo(x, y);
        else context.lineTo(...pulledIn([x, y], [lastX, lastY])); // ignored unless finite
      } else if (isNear(x, y)) {
        context.moveTo(
          ...(Number.isFinite(lastX + lastY) ? pulledIn([lastX, lastY], [x, y]) : ([x, y] as Pair)),
        );
        context.lineTo(x, y);
      }
      lastX = x;
      lastY = y;
    }
    this.stroke(style);
  }

  arrows(spans: [from: Pair, tip: Pair][], style: Style): void {
    const strokes = spans.flatMap(([from, tip]): Pair[] => {
      const [x, y] = pulledIn(tip, from);
      const angle = Math.atan2(y - from[1], x - from[0]);
      const head = Math.min(8, Math.hypot(x - from[0], y - from[1]) / 2.5);
      const barb = (turn: number): Pair => [
        x - head * Math.cos(angle + turn),
        y - head * Math.sin(angle + turn),
      ];
      return isNear(...from) ? [from, [x, y], GAP, barb(0.45), [x, y], barb(-0.45), GAP] : [];
    });
    this.line(strokes, style);
  }

  polygon(corners: Pair[], { colour, opacity = 1 }: Style): void {
    this.within(corners, () => {
      this.context.globalAlpha = opacity;
      this.context.fillStyle = colour;
      this.context.fill();
    });
  }

  /** Draws with everything outside a polygon masked. */
  within(corners: Pair[], draw: () => void): void {
    const { context } = this;
    context.save();
    context.beginPath();
    for (const [x, y] of corners) context.lineTo(x, y);
    context.clip();
    draw();
    context.restore();
  }

  marks(points: Iterable<Pair>, style: Style): void {
    const { context } = this;
    const { shape = "dot", size = 4 } = style;
    context.beginPath();
    for (const point of points) if (isNear(point[0], point[1])) this.outline(point, shape, size);
    if (shape === "cross") {
      this.stroke({ ...style, width: 1.5, dash: [] });
      return;
    }
    if (style.halo) this.stroke({ colour: this.theme.surface, width: shape === "ring" ? 5 : 2.5 });
    context.globalAlpha = style.opacity ?? 1;
    context.fillStyle = shape === "ring" ? this.theme.surface : style.colour;
    context.fill();
    context.globalAlpha = 1;
    if (shape === "ring") this.stroke({ colour: style.colour, width: 2.2 });
  }

  text(
    text: string,
    [x, y]: Pair,
    align: CanvasTextAlign = "left",
    colour = this.theme.muted,
    halo = false,
  ): void {
    const { context } = this;
    context.textAlign = align;
    context.fillStyle = colour;
    if (halo) {
      Object.assign(context, { strokeStyle: this.theme.surface, lineWidth: 4 });
      context.setLineDash([]);
      context.strokeText(text, x, y);
    }
    context.fillText(text, x, y);
  }

  /** Text on a patch of the background, for where lines would show between its letters. */
  label(text: string, [x, y]: Pair, colour = this.theme.ink): void {
    const half = this.widthOf(text) / 2 + 2;
    this.context.fillStyle = this.theme.surface;
    this.context.fillRect(x - half, y - 7.5, 2 * half, 14);
    this.text(text, [x, y], "center", colour);
  }

  widthOf(text: string): number {
    return this.context.measureText(text).width;
  }

  private outline([x, y]: Pair, shape: Shape, size: number): void {
    const { context } = this;
    if (shape === "dot" || shape === "ring") {
      context.moveTo(x + size, y);
      context.arc(x, y, size, 0, 2 * Math.PI);
    } else if (shape === "square") {
      context.rect(x - size, y - size, 2 * size, 2 * size);
    } else if (shape === "cross") {
      for (const slope of [size, -size]) {
        context.moveTo(x - size, y - slope);
        context.lineTo(x + size, y + slope);
      }
    } else {
      const corners = shape === "diamond" ? 4 : 3;
      context.moveTo(x, y - 1.3 * size);
      for (let i = 1; i < corners; i++) {
        context.lineTo(
          x + 1.3 * size * Math.sin((2 * Math.PI * i) / corners),
          y - 1.3 * size * Math.cos((2 * Math.PI * i) / corners),
        );
      }
      context.closePath();
    }
  }

  private stroke({ colour, width = 2, dash = [], opacity = 1, halo }: Style): void {
    const { context } = this;
    context.globalAlpha = opacity;
    context.setLineDash(dash);
    if (halo) {
      Object.assign(context, { strokeStyle: this.theme.surface, lineWidth: width + 2 });
      context.stroke();
    }
    context.strokeStyle = colour;
    context.lineWidth = width;
    if (halo !== "alone") context.stroke();
    context.globalAlpha = 1;
  }
}
