import { unpack } from "./payload.ts";
import { shelf } from "./shelf.ts";
import { Handles } from "./wasm.ts";

/** An experiment at work, beside the wasm. Its other methods can be called by name. */
export interface Run {
  advance(count: number): void | Promise<void>;
  steps(): number;
  ended(): boolean;
  /** How long a slice of its work should take. */
  readonly sliceMs?: number;
  /** Its result is large, or is on a device that can be lost, so it is only sent when asked for. */
  readonly withholdsResult?: boolean;
  result?(): unknown;
  /** For data that come while it works: all that it still wants, and the one that it cannot go on without. */
  wants?(): string[];
  awaited?(): string | undefined;
}

export interface Progress {
  steps: number;
  ended: boolean;
  /** It comes with the slice that ends the run, which saves a message. */
  result?: unknown;
  wants?: string[] | undefined;
  awaited?: string | undefined;
}

/** Makes a run from checked values. All that it gives to `handles` is freed with it, or if it throws. */
export type Opener = (values: never, handles: Handles) => Run | Promise<Run>;

/** The opener for a class of run whose constructor takes the module first. */
export function openerOf<Module>(wasm: Module) {
  return (Class: new (wasm: Module, values: never, handles: Handles) => Run): Opener =>
    (...args) =>
      new Class(wasm, ...args);
}

/** The same for a class of run that must be started, as when it looks for a GPU. */
export function starterOf<Module>(wasm: Module) {
  return (Class: new (wasm: Module, values: never, handles: Handles) => { start(): Promise<Run> }): Opener =>
    (...args) =>
      new Class(wasm, ...args).start();
}

interface Session {
  run: Run;
  handles: Handles;
  batch: number;
}

/** Holds the runs of one wasm module, in its worker. */
export class Engine {
  private readonly sessions = new Map<number, Session>();
  private lastId = 0;

  constructor(private readonly openers: Record<string, Opener | undefined>) {}

  /** With a `target`, it does the first slice too. */
  async open(kind: string, values: unknown, target?: number): Promise<[id: number, Progress]> {
    const opener = this.openers[kind];
    if (!opener) throw new Error(`This module cannot run ${kind}.`);
    const handles = new Handles();
    const id = ++this.lastId;
    try {
      const run = await opener(values as never, handles);
      this.sessions.set(id, { run, handles, batch: 1 });
      return [id, target === undefined ? { steps: 0, ended: false } : await this.slice(id, target)];
    } catch (error) {
      this.sessions.delete(id);
      handles.free();
      throw error;
    }
  }

  /** Advances towards step `target` for one slice of time, in batches sized from how long the last one took. */
  async slice(id: number, target: number): Promise<Progress> {
    const session = this.session(id);
    const { run } = session;
    const sliceMs = run.sliceMs ?? 12;
    const deadline = performance.now() + sliceMs;
    const isDue = () => !run.ended() && run.steps() < target;
    while (isDue() && !run.awaited?.() && performance.now() < deadline) {
      const count = Math.min(session.batch, target - run.steps());
      const start = performance.now();
      await run.advance(count);
      const affordable = Math.ceil((count * sliceMs) / 2 / (performance.now() - start));
      if (count === session.batch || affordable < count)
        session.batch = Math.min(affordable, 8 * count, 2 ** 30);
    }
    const ended = run.ended();
    const hunger = !ended &&
      target > 0 && { wants: run.wants?.(), awaited: isDue() ? run.awaited?.() : undefined };
    return {
      steps: run.steps(),
      ended,
      ...hunger,
      result: ended && !run.withholdsResult ? await run.result?.() : undefined,
    };
  }

  async shelve(name: string, payload: string): Promise<void> {
    shelf.set(name, new Uint8Array(await unpack(payload)));
  }

  call(id: number, method: string, args: unknown[]): unknown {
    const { run } = this.session(id);
    return Reflect.apply(Reflect.get(run, method) as () => unknown, run, args);
  }

  close(id: number): void {
    this.sessions.get(id)?.handles.free();
    this.sessions.delete(id);
  }

  private session(id: number): Session {
    const session = this.sessions.get(id);
    if (!session) throw new Error("This run has been closed.");
    return session;
  }
}
