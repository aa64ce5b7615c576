import type { Image } from "#wasm/smooth";
import type { Pair } from "../experiments/parameters.ts";
import { type Axis, Scale, type Tick, labelsFor, spreadOut, ticksOf } from "./axis.ts";
import { sizeOf } from "./canvas-size.ts";
import { drawImage } from "./image.ts";
import { GAP, Pen, type Style } from "./pen.ts";
import { type Theme, unpackColour } from "./theme.ts";

export interface LegendEntry extends Style {
  label: string;
}

export interface ColourBar {
  label: string;
  levels: number[];
  bands: Uint32Array;
}

export interface Layout {
  x: Axis;
  y: Axis;
  legend?: LegendEntry[];
  colourBar?: ColourBar | undefined;
  /** Keep the drawing area square, and leave out the grid. */
  map?: boolean;
  /** Leave out the axes too. */
  bare?: boolean;
}

export interface Area {
  left: number;
  top: number;
  width: number;
  height: number;
}

const ROW = 17;
const NAME_ROW = 11;
const SAMPLE = 20;
const BELOW = 36;
const COLOUR_BAR = 58;

/** One drawing of one canvas: axes, legend and colour bar, and then marks in data coordinates. */
export class Plot {
  readonly pen: Pen;
  readonly area: Area;
  readonly x: Scale;
  readonly y: Scale;

  constructor(
    canvas: HTMLCanvasElement,
    theme: Theme,
    private readonly layout: Layout,
  ) {
    const [width, height] = sizeOf(canvas);
    this.pen = Pen.on(canvas, theme);
    const { context } = this.pen;

    const yTicks = ticksOf(layout.y, Math.max(3, height / 60));
    const left = layout.bare ? 0 : 28 + Math.max(16, ...yTicks.map(({ text }) => this.pen.widthOf(text)));
    const top = 6 + this.drawLegend(layout.legend ?? [], width);
    const area = {
      left,
      top,
      width: width - left - (layout.colourBar ? COLOUR_BAR : 14),
      height: height - top - (layout.bare ? BELOW / 2 : BELOW),
    };
    if (layout.map) area.width = area.height = Math.min(area.width, area.height);
    this.area = area;
    this.x = new Scale(layout.x, left, left + area.width);
    this.y = new Scale(layout.y, top + area.height, top);

    if (!layout.bare) this.drawAxes(ticksOf(layout.x, Math.max(3, area.width / 65)), yTicks);
    if (layout.colourBar) this.drawColourBar(layout.colourBar);
    context.beginPath();
    context.rect(area.left, area.top, area.width, area.height);
    context.clip();
  }

  pixel(point: readonly number[]): Pair {
    return [this.x.pixel(point[0] ?? NaN), this.y.pixel(point[1] ?? NaN)];
  }

  contains(point: readonly number[]): boolean {
    const [x, y] = this.pixel(point);
    const { left, top, width, height } = this.area;
    return x >= left - 1 && x <= left + width + 1 && y >= top - 1 && y <= top + height + 1;
  }

  path(points: readonly (readonly number[])[], style: Style): void {
    this.pen.polyline(
      points.length,
      (i) => this.x.pixel(points[i]?.[0] ?? NaN),
      (i) => this.y.pixel(points[i]?.[1] ?? NaN),
      style,
    );
  }

  curve(xs: readonly number[], ys: readonly number[], style: Style): void {
    this.pen.polyline(
      xs.length,
      (i) => this.x.pixel(xs[i] ?? NaN),
      (i) => this.y.pixel(ys[i] ?? NaN),
      style,
    );
  }

  marks(points: readonly (readonly number[])[], style: Style): void {
    this.pen.marks(
      points.map((point) => this.pixel(point)),
      style,
    );
  }

  arrow(from: readonly number[], to: readonly number[], style: Style): void {
    this.arrows([[from, to]], style);
  }

  arrows(spans: readonly (readonly [readonly number[], readonly number[]])[], style: Style): void {
    this.pen.arrows(
      spans.map(([from, to]) => [this.pixel(from), this.pixel(to)]),
      style,
    );
  }

  /** A filled rectangle. */
  box(
    [left, right, bottom, top]: readonly [number, number, number, number],
    { colour, opacity = 1 }: Style,
  ): void {
    const { context } = this.pen;
    const [[x, y], [farX, farY]] = [this.pixel([left, bottom]), this.pixel([right, top])];
    Object.assign(context, { fillStyle: colour, globalAlpha: opacity });
    context.fillRect(x, y, farX - x, farY - y);
    context.globalAlpha = 1;
  }

  /** The nearest pixel that is this far inside the drawing area. */
  keptInside([x, y]: Pair, across: number, down: number): Pair {
    const { left, top, width, height } = this.area;
    return [
      Math.min(Math.max(x, left + across), left + width - across),
      Math.min(Math.max(y, top + down), top + height - down),
    ];
  }

  /** Names curves where they meet one side, moved apart so that all can be read. The last give way if there is no room. */
  names(ends: { name: string; y: number; colour: string }[], side: "left" | "right", inset = 3): void {
    const { left, top, width, height } = this.area;
    const shown = ends.filter(({ y }) => Number.isFinite(y)).slice(0, height / NAME_ROW);
    const wanted = shown.map(({ y }) => this.y.pixel(y));
    const places = spreadOut(wanted, NAME_ROW, [top + NAME_ROW / 2, top + height - NAME_ROW / 2]);
    const x = side === "left" ? left + inset : left + width - inset;
    shown.forEach(({ name, colour }, k) => this.pen.text(name, [x, places[k] ?? NaN], side, colour, true));
  }

  horizontal(y: number, style: Style): void {
    this.curve(this.layout.x.domain, [y, y], style);
  }

  vertical(x: number, style: Style): void {
    this.curve([x, x], this.layout.y.domain, style);
  }

  /** Stretches an image over the drawing area. */
  image(image: Image, opacity = 1): void {
    const { context } = this.pen;
    context.globalAlpha = opacity;
    drawImage(context, image, [this.area.left, this.area.top, this.area.width, this.area.height]);
    context.globalAlpha = 1;
  }

  /** Shows through wherever an image is transparent. */
  hatch(): void {
    const { left, top, width, height } = this.area;
    const points: Pair[] = [];
    for (let x = left - height; x < left + width; x += 10)
      points.push([x, top + height], [x + height, top], GAP);
    this.pen.line(points, { colour: this.pen.theme.rule, width: 0.6 });
  }

  /** Returns the height that it took. */
  private drawLegend(entries: LegendEntry[], width: number): number {
    const { pen } = this;
    let [x, y] = [4, ROW / 2];
    for (const entry of entries) {
      const sample = entry.width === 0 ? 12 : SAMPLE;
      const length = sample + 5 + pen.widthOf(entry.label);
      if (x > 4 && x + length > width) [x, y] = [4, y + ROW];
      if (entry.width !== 0)
        pen.line(
          [
            [x, y],
            [x + sample, y],
          ],
          { ...entry, halo: false },
        );
      if (entry.shape) pen.marks([[x + sample / 2, y]], { ...entry, size: Math.min(entry.size ?? 4, 4.5) });
      pen.text(entry.label, [x + sample + 5, y], "left", pen.theme.ink);
      x += length + 14;
    }
    return entries.length > 0 ? y + ROW / 2 : 0;
  }

  private drawAxes(xTicks: Tick[], yTicks: Tick[]): void {
    const { pen, layout } = this;
    const { left, top, width, height } = this.area;
    const [right, bottom] = [left + width, top + height];
    const rules: Pair[] = [[left, top], [left, bottom], [right, bottom], GAP];
    const grid: Pair[] = [];
    let free = -Infinity;
    for (const { value, text } of xTicks) {
      const x = Math.round(this.x.pixel(value)) + 0.5;
      const half = pen.widthOf(text) / 2;
      grid.push([x, top], [x, bottom], GAP);
      rules.push([x, bottom], [x, bottom + 4], GAP);
      if (x - half < free) continue;
      pen.text(text, [Math.min(x, right + 13 - half), bottom + 13], "center");
      free = x + half + 8;
    }
    for (const { value, text } of yTicks) {
      const y = Math.round(this.y.pixel(value)) + 0.5;
      grid.push([left, y], [right, y], GAP);
      rules.push([left - 4, y], [left, y], GAP);
      pen.text(text, [left - 6, y], "right");
    }
    if (!layout.map) pen.line(grid, { colour: pen.theme.grid, width: 1 });
    pen.line(rules, { colour: pen.theme.rule, width: 1 });
    pen.text(layout.x.label, [left + width / 2, bottom + 28], "center", pen.theme.ink);
    pen.context.save();
    pen.context.translate(8, top + height / 2);
    if (layout.y.label.replace(/[\u2080-\u2089]/, "").length > 1) pen.context.rotate(-Math.PI / 2);
    pen.text(layout.y.label, [0, 0], "center", pen.theme.ink);
    pen.context.restore();
  }

  private drawColourBar({ label, levels, bands }: ColourBar): void {
    const { pen } = this;
    const left = this.area.left + this.area.width + 8;
    const bottom = this.area.top + this.area.height;
    const step = this.area.height / bands.length;
    bands.forEach((band, i) => {
      pen.context.fillStyle = unpackColour(band);
      pen.context.fillRect(left, bottom - (i + 1) * step, 9, step + 0.5);
    });
    labelsFor(levels).forEach(({ text }, i) => {
      if (step < 15 && i % 2 === 1) return;
      const squeeze = Math.min(1, (COLOUR_BAR - 20) / pen.widthOf(text));
      pen.context.save();
      pen.context.translate(left + 12, bottom - (i + 1) * step);
      pen.context.scale(squeeze, Math.max(squeeze, 0.8));
      pen.text(text, [0, 0]);
      pen.context.restore();
    });
    pen.text(label, [left + 8, bottom + (this.layout.bare ? 10 : 28)], "center", pen.theme.ink);
  }
}
