import type { Connection } from "./connection.ts";
import type { Progress, Run } from "./engine.ts";

type Methods<R> = {
  [K in keyof R as R[K] extends (...args: never[]) => unknown ? K : never]: Extract<
    R[K],
    (...args: never[]) => unknown
  >;
};

/** The page's end of a Run. */
export class RemoteRun<R extends Run> {
  private closed = false;

  private constructor(
    private readonly connection: Connection,
    private readonly id: unknown,
    public progress: Progress,
    private readonly release: () => void,
  ) {}

  static async open<R extends Run>(
    connection: Connection,
    kind: string,
    values: unknown,
    { target, data = [] }: { target?: number | undefined; data?: string[] | undefined } = {},
  ): Promise<RemoteRun<R>> {
    const release = connection.hold();
    try {
      if (data.length > 0) await Promise.all(data.map((name) => connection.provide(name)));
      const opened = (await connection.ask("open", kind, values, target)) as [number, Progress];
      return new RemoteRun<R>(connection, ...opened, release);
    } catch (error) {
      release();
      throw error;
    }
  }

  get usable(): boolean {
    return !this.closed && this.connection.alive;
  }

  /** Works in slices until step `target` or the end. `between` runs between slices, and may wait or throw. */
  async advanceTo(target: number, between?: () => Promise<void>): Promise<void> {
    if (this.closed) throw new Error("This run has been closed.");
    while (this.progress.result === undefined) {
      this.progress = (await this.connection.ask("slice", this.id, target)) as Progress;
      const { wants = [], awaited } = this.progress;
      const arrival = awaited && this.connection.provide(awaited);
      for (const name of wants) this.connection.provide(name).catch(() => undefined); // it is reported if it is awaited
      await arrival;
      if (this.progress.ended || this.progress.steps >= target) return;
      await between?.();
    }
  }

  /** After a call that may have changed how far it has come. */
  async refresh(): Promise<void> {
    this.progress = (await this.connection.ask("slice", this.id, 0)) as Progress;
  }

  call<K extends keyof Methods<R>>(
    method: K,
    ...args: Parameters<Methods<R>[K]>
  ): Promise<Awaited<ReturnType<Methods<R>[K]>>> {
    return this.connection.ask("call", this.id, method, args) as Promise<Awaited<ReturnType<Methods<R>[K]>>>;
  }

  close(): void {
    if (this.closed) return;
    if (this.connection.alive) this.connection.ask("close", this.id).catch(() => undefined); // a dead worker holds nothing
    this.closed = true;
    this.release();
  }
}
