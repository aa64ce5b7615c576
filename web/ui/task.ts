import { type TemplateResult, html, nothing } from "lit";
import type { Run } from "../runtime/engine.ts";
import type { RemoteRun } from "../runtime/remote-run.ts";
import { textButton } from "./buttons.ts";
import { duration } from "./format.ts";

/** Thrown inside work that a newer request has replaced. */
export class Superseded extends Error {}

class Enough extends Error {}

export interface Owner {
  isVisible(): boolean;
  render(): void;
}

const REPORT_MS = 150;
/** Work that nobody pressed for, as from a link, pauses after this long. */
const UNASKED_MS = 1500;

/** One round of a widget's work. Between slices it can be paused, rested out of view, or superseded. */
export class Task {
  superseded = false;
  private paused = false;
  private progress: { share: number; secondsLeft: number } | undefined;
  private wake: (() => void) | undefined;

  constructor(
    private readonly owner: Owner,
    private asked: boolean,
  ) {}

  /** For the same work, as after a change of size: what the student asked for or paused stays so. */
  successor(): Task {
    return Object.assign(new Task(this.owner, this.asked), { paused: this.paused });
  }

  supersede(): void {
    this.superseded = true;
    this.notify();
  }

  /** Something that `proceed` waits on may have changed. */
  notify(): void {
    this.wake?.();
  }

  /** Waits while paused or out of view. */
  async proceed(): Promise<void> {
    while (!this.superseded && (this.paused || !this.owner.isVisible()))
      await new Promise<void>((resolve) => (this.wake = resolve));
    if (this.superseded) throw new Superseded();
  }

  /** Advances a run to `target`. If that takes long, `report` is called now and then to draw, and gives the share done.
   * With `canStop`, work that nobody asked for stops short where it would otherwise pause. */
  async advance<R extends Run>(
    run: RemoteRun<R>,
    target: number,
    report: () => Promise<number>,
    canStop = false,
  ): Promise<void> {
    let working = 0;
    let unreported = this.paused ? Infinity : 0;
    let since = performance.now();
    try {
      await run.advanceTo(target, async () => {
        working += performance.now() - since;
        unreported += performance.now() - since;
        if (unreported > REPORT_MS && !this.superseded) {
          unreported = 0;
          const share = await report();
          this.progress = { share, secondsLeft: (working * (1 - share)) / share / 1000 };
          this.paused ||= !this.asked && working > UNASKED_MS;
          if (canStop && this.paused && !this.asked) throw new Enough();
          this.owner.render();
        }
        await this.proceed();
        since = performance.now();
      });
    } catch (error) {
      if (!(error instanceof Enough)) throw error;
    } finally {
      this.progress = undefined;
    }
    this.paused = false;
  }

  template(): TemplateResult | typeof nothing {
    if (!this.progress) return nothing;
    const { share, secondsLeft } = this.progress;
    const toggle = () => {
      this.paused = !this.paused;
      this.asked = true;
      this.notify();
      this.owner.render();
    };
    return html`<div class="busy">
      <progress aria-label="Work done" value=${share}></progress>
      <span>${Number.isFinite(secondsLeft) ? `about ${duration(secondsLeft)} left` : "working"}</span>
      ${textButton(this.paused ? "Continue" : "Pause work", toggle)}
    </div>`;
  }
}
