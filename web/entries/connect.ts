import { modules } from "optlab:modules";
import { type Connect, type Connection, connectToWorkers } from "../runtime/connection.ts";
import { unpack } from "../runtime/payload.ts";

function moduleNamed(name: string) {
  const module = modules[name];
  if (!module) throw new Error(`There is no module ${name}.`);
  return module;
}

/** Node has no page to keep responsive, so the engine runs in its thread, and lets timers in between slices. */
async function startInThisThread(name: string): Promise<Connection> {
  const module = moduleNamed(name);
  const [{ wasm }, { startEngine }] = await Promise.all([module.packed(), module.engine()]);
  const engine = await startEngine(await unpack(wasm));
  return {
    alive: true,
    hold: () => () => undefined,
    async ask(request, ...args) {
      if (request === "slice") await new Promise(setImmediate);
      return (engine[request] as (...args: unknown[]) => unknown)(...args);
    },
  };
}

const started: Record<string, Promise<Connection> | undefined> = {};
export const connect: Connect =
  typeof Worker === "undefined"
    ? (name) => (started[name] ??= startInThisThread(name))
    : connectToWorkers((name) => moduleNamed(name).packed());
