import type { Detail } from "./detail.ts";
import { type Owner, Task } from "./task.ts";

interface Worker extends Owner {
  solve(task: Task): Promise<void>;
  fail(error: unknown): void;
}

/** Why a round is wanted: the student did something, the page or a link changed the settings, or only the picture is out of date. */
export type Cause = "student" | "settings" | "picture";

/** A widget's rounds of work. One runs at a time, and only the newest request waits. */
export class Rounds {
  task: Task | undefined;
  /** Work that was cut short. The next round may not begin until the widget is back in view. */
  private last: Task | undefined;
  private readonly causes = new Set<Cause>(["settings"]);

  constructor(
    private readonly owner: Worker,
    private readonly detail: Detail,
  ) {}

  get isDue(): boolean {
    return this.causes.size > 0;
  }

  request(cause: Cause): void {
    this.causes.add(cause);
    if (this.task) this.task.supersede();
    else void this.work();
  }

  private async work(): Promise<void> {
    const { owner, causes, detail } = this;
    while (this.isDue && owner.isVisible()) {
      const asked = causes.has("student");
      const task =
        (asked || causes.has("settings") ? undefined : this.last?.successor()) ?? new Task(owner, asked);
      this.task = this.last = task;
      causes.clear();
      detail.roundBegins(asked);
      try {
        await owner.solve(task);
      } catch (error) {
        if (!task.superseded) owner.fail(error);
      }
      detail.roundEnds();
      if (!task.superseded) this.last = undefined;
    }
    this.task = undefined;
  }
}
