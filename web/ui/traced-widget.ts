import type { TemplateResult } from "lit";
import type { Result, Table, ValuesOf } from "../experiments/experiment.ts";
import type { Run } from "../runtime/engine.ts";
import type { RemoteRun } from "../runtime/remote-run.ts";
import type { Task } from "./task.ts";
import { nextFrame, transportTemplate } from "./transport.ts";
import { type Scene, Widget } from "./widget.ts";

type Traced<O> = Run & { result(): O };

/** The whole run, and a second one stopped at the step on show. */
export interface Moment<R extends Run, O> {
  whole: RemoteRun<R>;
  result: O;
  now: RemoteRun<R>;
}

/**
 * A widget whose run is solved to its end at once, and can then be played and scrubbed. Runs are deterministic,
 * so any step is shown by replaying to it: a method's hidden state needs no recording.
 */
export abstract class TracedWidget<
  T extends Table,
  O extends Result,
  R extends Traced<O>,
  S extends Scene<T>,
> extends Widget<T, R, S> {
  private replay: RemoteRun<R> | undefined;
  private finalResult: O | undefined;
  private playing = false;

  protected abstract compose(moment: Moment<R, O>, values: ValuesOf<T>): Promise<S>;
  protected abstract stepLimit(values: ValuesOf<T>): number;

  /** Slow extras, made once the scene is on show. */
  protected wantsEnriching?(scene: S): boolean;
  protected enrich?(scene: S, task: Task): Promise<void>;

  protected override firstTarget(): number {
    return Infinity;
  }

  protected override async present(whole: RemoteRun<R>, values: ValuesOf<T>, task: Task): Promise<void> {
    const resultOf = () => (whole as RemoteRun<Traced<O>>).call("result") as Promise<O>;
    if (!this.finalResult) {
      await task.advance(whole, Infinity, async () => {
        const { steps } = whole.progress;
        this.show(await this.compose({ whole, result: await resultOf(), now: whole }, values), true);
        return steps / this.stepLimit(values);
      });
      this.finalResult = (whole.progress.result as O | undefined) ?? (await resultOf());
    }
    const result = this.finalResult;
    const last = whole.progress.steps;
    const stepsPerMs = last / Math.min(Math.max(150 * last, 600), 8000);
    const from = { step: this.cursor ?? last, time: performance.now() };

    for (;;) {
      const step = Math.min(this.cursor ?? last, last);
      if (step === last) this.playing = false;
      const now = step === last ? whole : await this.replayTo(step, values, task);
      const scene = await this.compose({ whole, result, now }, values);
      const enriching = !this.playing && (this.wantsEnriching?.(scene) ?? false);
      this.show(scene, this.playing || enriching);
      if (enriching) await this.enrich?.(scene, task);
      if (!this.playing) return;
      let next = step;
      while (next === step) {
        await nextFrame();
        await task.proceed();
        next = from.step + Math.floor((performance.now() - from.time) * stepsPerMs);
      }
      this.cursor = next < last ? next : undefined;
    }
  }

  protected transport(): TemplateResult {
    const last = this.run?.progress.steps ?? 0;
    const move = (cursor: number | undefined, playing: boolean) => {
      this.cursor = cursor !== undefined && cursor < last ? cursor : undefined;
      this.playing = playing;
      this.refresh(true);
    };
    return transportTemplate({
      step: Math.min(this.cursor ?? last, last),
      last,
      playing: this.playing,
      scrubs: true,
      play: () => {
        move(this.cursor ?? 0, true);
      },
      pause: () => {
        move(this.cursor, false);
      },
      seek: (step) => {
        move(step, false);
      },
    });
  }

  protected override closeRuns(): void {
    super.closeRuns();
    this.replay?.close();
    this.replay = this.finalResult = undefined;
  }

  private async replayTo(step: number, values: ValuesOf<T>, task: Task): Promise<RemoteRun<R>> {
    if (!this.replay || this.replay.progress.steps > step) {
      this.replay?.close();
      this.replay = await this.open<R>(values);
    }
    const { replay } = this;
    await task.advance(replay, step, () => Promise.resolve(replay.progress.steps / step));
    return replay;
  }
}
