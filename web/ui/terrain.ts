import type { ContourStyle, Contours } from "#wasm/smooth";
import type { Window } from "../experiments/parameters.ts";
import type { Panel } from "./panel.ts";
import type { LegendEntry, Plot } from "./plot.ts";
import { type Theme, packColour, packPalette } from "./theme.ts";
import { ImageMemo } from "./memo.ts";

/** Filled contours, ready to draw. */
export interface Terrain extends Contours {
  window: Window;
}

export type Shade = (window: Window, side: number, style: ContourStyle) => Promise<Contours>;

export const styleOf = (ramp: string[], theme: Theme): ContourStyle => ({
  ramp: packPalette(ramp),
  line: packColour(theme.ink),
});

export interface Labels {
  x?: string;
  y?: string;
  /** Of the colour bar; without it there is none. */
  height?: string | undefined;
  gaps?: string;
}

/** The contours under one panel. */
export class Ground {
  private readonly memo: ImageMemo<Terrain>;

  constructor(readonly panel: Panel) {
    this.memo = new ImageMemo(panel);
  }

  /** `subject` is whatever else decides the picture, such as the formula. */
  shade(subject: unknown, window: Window, ramp: string[], theme: Theme, shade: Shade): Promise<Terrain> {
    const fullSide = Math.min(Math.max(this.panel.width - 100, 64) * devicePixelRatio, 800);
    return this.memo.get([subject, window, ramp], fullSide, async (side) => ({
      ...(await shade(window, side, styleOf(ramp, theme))),
      window,
    }));
  }

  draw(
    theme: Theme,
    terrain: Terrain,
    { x = "x", y = "y", height, gaps = "undefined" }: Labels,
    legend: LegendEntry[],
  ): Plot {
    const [left, right, bottom, top] = terrain.window;
    const plot = this.panel.draw(theme, {
      x: { label: x, domain: [left, right] },
      y: { label: y, domain: [bottom, top] },
      map: true,
      legend: terrain.hasGaps
        ? [...legend, { label: `hatched: ${gaps}`, colour: theme.rule, width: 1 }]
        : legend,
      colourBar: height === undefined ? undefined : { label: height, ...terrain },
    });
    if (terrain.hasGaps) plot.hatch();
    plot.image(terrain.image);
    return plot;
  }
}
