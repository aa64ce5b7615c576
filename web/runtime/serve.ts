import { expose, transfer } from "comlink";
import type { Engine } from "./engine.ts";
import { InputError, messageOf } from "./input-error.ts";
import { unpack } from "./payload.ts";
import { toWire } from "./wire.ts";

export type Request = "open" | "slice" | "call" | "close" | "shelve";

export type Question = [request: Request, args: unknown[]];

export type Reply =
  | { value: unknown }
  | { refused: ConstructorParameters<typeof InputError> }
  | { failure: string; fatal: boolean };

export interface Service {
  start(payload: string): void;
  /** They are begun in order. */
  askAll(questions: Question[]): Promise<Reply[]>;
}

/** The buffers of a record's typed arrays, which can move to the page instead of being copied. */
function buffersIn(value: unknown): Transferable[] {
  if (ArrayBuffer.isView(value)) return [value.buffer];
  return value && typeof value === "object" && !Array.isArray(value)
    ? Object.values(value).flatMap(buffersIn)
    : [];
}

async function replyTo(starting: Promise<Engine>, [request, args]: Question): Promise<Reply> {
  try {
    const engine = await starting;
    return { value: await (engine[request] as (...args: unknown[]) => unknown)(...args) };
  } catch (error) {
    if (error instanceof InputError) return { refused: [error.parameter, error.reason, error.column] };
    // After a trap or a stray C++ exception, the module's memory cannot be trusted.
    return {
      failure: messageOf(error),
      fatal: error instanceof WebAssembly.RuntimeError || !(error instanceof Error),
    };
  }
}

/** The body of a worker. */
export function serve(startEngine: (wasm: ArrayBuffer) => Promise<Engine>): void {
  let starting: Promise<Engine>;
  expose({
    start(payload) {
      starting = unpack(payload).then(startEngine);
    },
    async askAll(questions) {
      const replies = await Promise.all(questions.map((question) => replyTo(starting, question)));
      return transfer(toWire(replies) as Reply[], replies.flatMap(buffersIn));
    },
  } satisfies Service);
}
