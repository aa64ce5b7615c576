import { wrap } from "comlink";
import { InputError } from "./input-error.ts";
import type { PackedModule } from "./payload.ts";
import { type FetchData, provider } from "./provider.ts";
import type { Question, Reply, Request, Service } from "./serve.ts";
import { fromWire } from "./wire.ts";

/** A way to reach an Engine. */
export interface Connection {
  readonly alive: boolean;
  ask(request: Request, ...args: unknown[]): Promise<unknown>;
  /** Puts a data set on the engine's shelf. */
  provide(name: string): Promise<void>;
  /** Keeps the engine running until the returned function is called. */
  hold(): () => void;
  /** For how many ms a worker has owed an answer. */
  silence?(): number;
  /** Ends a worker, and all its runs. */
  stop?(reason: string): void;
}

/** `isInstant` says that the work is too little to be worth a worker. */
export type Connect = (module: string, isInstant?: boolean) => Promise<Connection>;

const IDLE_MS = 3000;

class WorkerConnection implements Connection {
  private stopped: Error | undefined;
  private readonly worker: Worker;
  private readonly service;
  private readonly waiting = new Set<(error: Error) => void>();
  private readonly outbox: { question: Question; settle: (reply: Promise<Reply>) => void }[] = [];
  private holders = 0;
  private lastHeard = 0;
  private idleTimer?: ReturnType<typeof setTimeout>;

  readonly provide;

  constructor(packed: PackedModule, fetchData: FetchData) {
    this.provide = provider(fetchData, (name, payload) => this.ask("shelve", name, payload));
    const url = URL.createObjectURL(new Blob([packed.worker], { type: "text/javascript" }));
    this.worker = new Worker(url);
    this.worker.addEventListener(
      "message",
      () => {
        URL.revokeObjectURL(url);
      },
      { once: true },
    );
    this.worker.onerror = (event) => {
      this.stop(
        event.message || "its worker could not start; a content security policy must allow worker-src blob:",
      );
    };
    this.service = wrap<Service>(this.worker);
    void this.service.start(packed.wasm); // a failure comes back with the first request
    this.hold()();
  }

  get alive(): boolean {
    return !this.stopped;
  }

  async ask(request: Request, ...args: unknown[]): Promise<unknown> {
    if (this.stopped) throw this.stopped;
    const reply = await this.unlessStopped<Reply>(this.post([request, args]));
    if ("value" in reply) return fromWire(reply.value);
    if ("refused" in reply) throw new InputError(...reply.refused);
    if (reply.fatal) this.stop(reply.failure);
    throw new Error(reply.failure);
  }

  hold(): () => void {
    this.holders++;
    clearTimeout(this.idleTimer);
    return () => {
      if (--this.holders === 0)
        this.idleTimer = setTimeout(() => {
          this.stop("it was idle");
        }, IDLE_MS);
    };
  }

  silence(): number {
    return this.waiting.size > 0 ? performance.now() - this.lastHeard : 0;
  }

  stop(reason: string): void {
    this.stopped = new Error(`The solver stopped: ${reason}.`);
    this.worker.terminate();
    for (const reject of this.waiting) reject(this.stopped);
  }

  /**
   * A message costs more than most calls, so those made together share one, and a close waits for company.
   * Long work goes at once, or two runs would wait for each other at every slice.
   */
  private post(question: Question): Promise<Reply> {
    return new Promise((settle) => {
      this.outbox.push({ question, settle });
      if (question[0] === "close") setTimeout(this.send);
      else if (question[0] === "call") queueMicrotask(this.send);
      else this.send();
    });
  }

  private readonly send = () => {
    const letters = this.outbox.splice(0);
    if (letters.length === 0) return;
    const replies = this.service.askAll(letters.map(({ question }) => question));
    letters.forEach(({ settle }, k) => settle(replies.then((all) => all[k] as Reply)));
  };

  private unlessStopped<T>(promise: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.waiting.size === 0) this.lastHeard = performance.now();
      this.waiting.add(reject);
      void promise.then(resolve, reject).finally(() => {
        this.waiting.delete(reject);
        this.lastHeard = performance.now();
      });
    });
  }
}

/** One worker for each module, started when first needed, and again after it has stopped. */
export function connectToWorkers(
  load: (module: string) => Promise<PackedModule>,
  fetchData: FetchData,
): Connect {
  const started = new Map<string, Promise<Connection>>();
  return async function connect(module: string): Promise<Connection> {
    const starting =
      started.get(module) ?? load(module).then((packed) => new WorkerConnection(packed, fetchData));
    started.set(module, starting);
    const forget = () => started.get(module) === starting && started.delete(module);
    const connection = await starting.catch((error: unknown) => {
      forget();
      throw error;
    });
    if (connection.alive) return connection;
    forget();
    return connect(module);
  };
}
