import { type TemplateResult, html } from "lit";
import type { Table, ValuesOf } from "../../experiments/experiment.ts";
import type { Run } from "../../runtime/engine.ts";
import type { RemoteRun } from "../../runtime/remote-run.ts";
import { textButton } from "../../ui/buttons.ts";
import { save } from "../../ui/files.ts";
import type { Task } from "../../ui/task.ts";
import { frameInterval, nextFrame, transportTemplate } from "../../ui/transport.ts";
import { type Scene, Widget } from "../../ui/widget.ts";
import { duration } from "../../ui/format.ts";

type Trained = Run & {
  save(): Uint8Array<ArrayBuffer> | Promise<Uint8Array<ArrayBuffer>>;
  load(bytes: Uint8Array): void | Promise<void>;
};

/** A widget that trains while it is watched. Its run is too long to replay, so it only goes forward. */
export abstract class TrainingWidget<T extends Table, R extends Run, S extends Scene<T>> extends Widget<
  T,
  R,
  S
> {
  protected playing = false;
  private goal: number | undefined;
  /** Done at the start of the next round. */
  protected errand: ((run: RemoteRun<Run>) => Promise<unknown>) | undefined;
  private begun: RemoteRun<R> | undefined;
  private secondsLeft = NaN;

  protected abstract compose(run: RemoteRun<R>, values: ValuesOf<T>): Promise<S>;
  /** Of training, and of all that follows it. */
  protected abstract stepLimit(scene: S): number;
  /** Steps from one picture to the next. */
  protected abstract pace(scene: S): number;
  /** Whether it is so quick that it runs to its end unasked. */
  protected abstract isLight(values: ValuesOf<T>): boolean;

  /** Play has been pressed on a run that ended short of its last step. */
  protected resume?(): void;

  protected override async present(run: RemoteRun<R>, values: ValuesOf<T>, task: Task): Promise<void> {
    const { errand } = this;
    this.errand = undefined;
    if (this.begun !== run)
      this.goal = this.isLight(values) && !this.playing ? (this.cursor ?? Infinity) : undefined;
    this.begun = run;
    await errand?.(run);
    await run.refresh();
    if (this.goal !== undefined) {
      const report = async () => {
        const scene = await this.compose(run, values);
        this.show(scene, true);
        return run.progress.steps / this.stepLimit(scene);
      };
      await task.advance(run, this.goal, report, this.goal === Infinity);
      this.goal = undefined;
    }
    await this.play(run, values, task);
    this.cursor = run.progress.ended ? undefined : run.progress.steps;
    this.show(await this.compose(run, values));
  }

  protected transport(scene: S | undefined, shown = scene?.result.steps ?? 0): TemplateResult {
    const { steps = 0, ended = false } = this.run?.progress ?? {};
    const last = scene ? this.stepLimit(scene) : 0;
    const isResting = this.host.state === "ready" && steps > 0 && !ended;
    return html`${transportTemplate({
        step: shown,
        last,
        playing: this.playing,
        scrubs: false,
        play: () => {
          const isOver = ended && ((scene?.result.steps ?? 0) >= last || scene?.result.status === "diverged");
          if (isOver && scene?.result.steps) this.restart = { at: 0 };
          else if (ended) this.resume?.();
          this.go(true);
        },
        pause: () => this.go(false),
        seek: (step) => {
          if (step === 0) this.restart = { at: 0 };
          this.go(false, step === 0 ? undefined : step === last ? Infinity : steps + 1);
        },
      })}
      <p class="note" aria-hidden="true">
        ${this.playing && this.secondsLeft > 2 ? `About ${duration(this.secondsLeft)} left.` : isResting ? "Press play to go on." : html`&nbsp;`}
      </p>`;
  }

  protected weightButtons(...others: unknown[]): TemplateResult {
    const store = () => {
      this.errand = async (run) =>
        save(
          new Blob([await (run as RemoteRun<Trained>).call("save")]),
          `${this.experiment.name}.safetensors`,
        );
      this.refresh(true);
    };
    const choose = async (event: Event) => {
      const input = event.target as HTMLInputElement;
      const bytes = await input.files?.[0]?.arrayBuffer();
      input.value = "";
      if (!bytes) return;
      this.errand = (run) => (run as RemoteRun<Trained>).call("load", new Uint8Array(bytes));
      this.go(false);
    };
    return html`<div class="chips">
      ${others} ${textButton("Save weights", store)}
      <label class="file">Load weights<input type="file" accept=".safetensors" @change=${choose} /></label>
    </div>`;
  }

  protected go(playing: boolean, goal?: number): void {
    [this.playing, this.goal] = [playing, goal];
    this.refresh(true);
  }

  private async play(run: RemoteRun<R>, values: ValuesOf<T>, task: Task): Promise<void> {
    const from = { steps: run.progress.steps, time: performance.now() };
    while (this.playing && !run.progress.ended) {
      const scene = await this.compose(run, values);
      const { steps } = run.progress;
      this.secondsLeft =
        ((this.stepLimit(scene) - steps) * (performance.now() - from.time)) / (steps - from.steps) / 1000;
      if (!Number.isFinite(this.secondsLeft)) this.secondsLeft = NaN;
      this.show(scene, true);
      await Promise.all([
        run.advanceTo(steps + Math.ceil(this.pace(scene)) * (frameInterval() ? 20 : 1), () => task.proceed()),
        nextFrame(),
      ]);
      await task.proceed();
    }
    this.playing = false;
  }
}
