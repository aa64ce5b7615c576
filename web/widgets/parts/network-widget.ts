import type { Table } from "../../experiments/experiment.ts";
import type { Run } from "../../runtime/engine.ts";
import type { RemoteRun } from "../../runtime/remote-run.ts";
import type { Scene } from "../../ui/widget.ts";
import { TrainingWidget } from "./training-widget.ts";

type Interruptible = Run & { interrupt(isInterrupted: boolean): void };

/** A widget for a network, whose training can be left off for what follows it, such as a test or sampling. */
export abstract class NetworkWidget<
  T extends Table,
  R extends Interruptible,
  S extends Scene<T>,
> extends TrainingWidget<T, R, S> {
  protected skipAhead(): void {
    this.interrupt(true);
    this.go(true);
  }

  protected override resume(): void {
    this.interrupt(false);
  }

  private interrupt(isInterrupted: boolean): void {
    this.errand = (run) => (run as RemoteRun<Interruptible>).call("interrupt", isInterrupted);
  }
}
