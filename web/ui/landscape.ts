import { type TemplateResult, html } from "lit";
import type { ContourStyle, Relief } from "#wasm/smooth";
import type { Pair, Window } from "../experiments/parameters.ts";
import { pretty } from "./format.ts";
import { drawImage } from "./image.ts";
import { Panel, arrowOf } from "./panel.ts";
import { GAP, type Pen } from "./pen.ts";
import { styleOf } from "./terrain.ts";
import { ImageMemo } from "./memo.ts";
import type { Theme } from "./theme.ts";

export interface Scenery extends Relief {
  window: Window;
  turn: Pair;
}

interface ReliefSource {
  call(method: "relief", window: Window, turn: Pair, side: number, style: ContourStyle): Promise<Relief>;
}

/** A function's graph in three dimensions, which can be turned. */
export class Landscape {
  private readonly panel = new Panel("map");
  private readonly memo = new ImageMemo<Scenery>(this.panel);
  private turn: Pair = [0, 0];
  private held: { pointer: Pair; turn: Pair } | undefined;

  constructor(private readonly setTurn: (turn: string) => void) {}

  shade(run: ReliefSource, formula: string, window: Window, turn: Pair, theme: Theme): Promise<Scenery> {
    const fullSide = Math.min(this.panel.width * devicePixelRatio, 800);
    return this.memo.get([formula, window, turn, theme.name], fullSide, async (side) => {
      const relief = await run.call("relief", window, turn, side, styleOf(theme.relief, theme));
      return { ...relief, window, turn };
    });
  }

  template(description: string): TemplateResult {
    const press = (event: PointerEvent) => {
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      this.held = { pointer: this.panel.pixelOf(event), turn: this.turn };
    };
    const slide = (event: PointerEvent) => {
      if (!this.held) return;
      const [x, y] = this.panel.pixelOf(event);
      this.turnBy(this.held.turn, [(this.held.pointer[0] - x) / 2, (y - this.held.pointer[1]) / 2]);
    };
    const key = (event: KeyboardEvent) => {
      const arrow = arrowOf(event);
      if (arrow) this.turnBy(this.turn, [-10 * arrow[0], -5 * arrow[1]]);
    };
    const pad = html`<div
      class="pad turnable"
      tabindex="0"
      role="application"
      aria-label="The surface. Arrow keys turn it."
      @pointerdown=${press}
      @pointermove=${slide}
      @lostpointercapture=${() => (this.held = undefined)}
      @keydown=${key}
    ></div>`;
    return this.panel.template(description, [], pad);
  }

  /** Draws the floor, the axes and the surface. Gives a pen, and the pixel of any (x, y, f). */
  draw(
    theme: Theme,
    { image, projection, window, turn, low, high }: Scenery,
    names = { x: "x", y: "y" },
  ): { pen: Pen; pixel: (point: readonly number[]) => Pair } {
    if (!this.held) this.turn = turn;
    const pen = this.panel.blank(theme);
    const { width, height } = this.panel;
    const side = width;
    const origin: Pair = [0, Math.round((height - side) / 2)];
    const pixel = (point: readonly number[]) =>
      projection.map(
        (row, axis) =>
          (origin[axis] ?? 0) + side * row.reduce((sum, factor, i) => sum + factor * (point[i] ?? 1), 0),
      ) as Pair;

    const [left, right, bottom, top] = window;
    const floor = [
      [left, bottom],
      [right, bottom],
      [right, top],
      [left, top],
    ].map((corner) => [...corner, low]);
    const corners = floor.map(pixel);
    const leftmost = floor.reduce((best, corner) => (pixel(corner)[0] < pixel(best)[0] ? corner : best));
    const mast = [pixel(leftmost), pixel([...leftmost.slice(0, 2), high])] as const;
    pen.line([...corners, ...corners.slice(0, 1), GAP, ...mast], { colour: theme.rule, width: 1 });
    drawImage(pen.context, image, [...origin, side, side]);

    // Each axis is labelled beyond whichever of its two edges is in front.
    const front = (a: number[], b: number[]) => (pixel(a)[1] > pixel(b)[1] ? pixel(a) : pixel(b));
    const [x, y, dx, dy] = [
      (left + right) / 2,
      (bottom + top) / 2,
      0.6 * (right - left),
      0.6 * (top - bottom),
    ];
    const range = (name: string, from: number, to: number) =>
      `${name}: ${pretty(from, 2)} to ${pretty(to, 2)}`;
    pen.text(
      range(names.x, left, right),
      front([x, y - dy, low], [x, y + dy, low]),
      "center",
      theme.ink,
      true,
    );
    pen.text(
      range(names.y, bottom, top),
      front([x - dx, y, low], [x + dx, y, low]),
      "center",
      theme.ink,
      true,
    );
    pen.text(range("f", low, high), [Math.max(2, mast[1][0] - 20), mast[1][1] - 10], "left", theme.ink, true);
    pen.text("drag to turn", [width - 4, 9], "right");
    return { pen, pixel };
  }

  private turnBy([azimuth, elevation]: Pair, [round, up]: Pair): void {
    this.turn = [Math.round(azimuth + round) % 360, Math.min(Math.max(Math.round(elevation + up), 5), 90)];
    this.setTurn(this.turn.join(","));
  }
}
