import { type TemplateResult, html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { withCommas } from "../experiments/parameters.ts";
import { iconButton } from "./buttons.ts";

export interface Transport {
  step: number;
  last: number;
  playing: boolean;
  /** The trace is kept, so any step can be shown. */
  scrubs: boolean;
  play(): void;
  pause(): void;
  seek(step: number): void;
}

/** With reduced motion, playing shows a still picture this often instead of an animation. */
export const frameInterval = () => (matchMedia("(prefers-reduced-motion: reduce)").matches ? 500 : 0);

export async function nextFrame(): Promise<void> {
  const pause = frameInterval();
  if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
  await new Promise(requestAnimationFrame);
}

export function transportTemplate(transport: Transport): TemplateResult {
  const { step, last, playing, scrubs } = transport;
  const seek = (to: number) => () => {
    transport.seek(Math.min(Math.max(to, 0), last));
  };
  const scrub = (event: Event) => {
    const to = (event.target as HTMLInputElement).valueAsNumber;
    if (Number.isInteger(to)) seek(to)();
  };
  const settle = (event: Event) => ((event.target as HTMLInputElement).valueAsNumber = step);
  const position = scrubs
    ? html`<input
          type="range"
          name="scrub"
          aria-label="Step shown"
          min="0"
          max=${last}
          .value=${live(String(step))}
          @input=${scrub}
        />
        <label class="position"
          >step <input type="number" min="0" max=${last} .value=${step} @input=${scrub} @blur=${settle}
        /></label>`
    : html`<progress aria-label="Steps taken" max=${Math.max(last, 1)} value=${step}></progress>
        <span class="position">step ${withCommas(step)}</span>`;
  return html`<div class="transport" role="group" aria-label="Playback">
    ${iconButton("first", "Reset to the start", seek(0))}
    ${scrubs ? iconButton("back", "One step back", seek(step - 1)) : nothing}
    ${iconButton(playing ? "pause" : "play", playing ? "Pause" : "Play", () => {
      if (playing) transport.pause();
      else transport.play();
    })}
    ${iconButton("forward", "One step", seek(step + 1))} ${iconButton("last", "Go to the end", seek(last))}
    ${position}
  </div>`;
}
