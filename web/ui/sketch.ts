import { type TemplateResult, html } from "lit";
import type { Pair } from "../experiments/parameters.ts";
import type { Panel } from "./panel.ts";

/** A layer over a panel that is drawn on. A stroke is reported as it grows, with points `spacing` pixels apart. */
export class Sketch {
  private stroke: Pair[] | undefined;
  private last: Pair = [0, 0];

  constructor(
    private readonly panel: Panel,
    private readonly spacing: number,
    private readonly add: (point: Pair, isFirst: boolean) => void,
  ) {}

  get isDrawing(): boolean {
    return this.stroke !== undefined;
  }

  template(): TemplateResult {
    const extend = (event: PointerEvent) => {
      const pixel = this.panel.pixelOf(event);
      if (
        !this.stroke ||
        (this.stroke.length > 0 &&
          Math.hypot(pixel[0] - this.last[0], pixel[1] - this.last[1]) < this.spacing)
      )
        return;
      this.last = pixel;
      this.add(this.panel.pointAt(pixel), this.stroke.push(pixel) === 1);
    };
    const begin = (event: PointerEvent) => {
      if (event.button !== 0) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      this.stroke = [];
      extend(event);
    };
    const end = () => {
      this.stroke = undefined;
      this.panel.released?.();
    };
    return html`<div
      class="pad sketch"
      @pointerdown=${begin}
      @pointermove=${extend}
      @lostpointercapture=${end}
    ></div>`;
  }
}
