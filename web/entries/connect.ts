import { data, modules } from "optlab:modules";
import { dataFileOf, payloadIn } from "../runtime/chunks.ts";
import { type Connect, type Connection, connectToWorkers } from "../runtime/connection.ts";
import type { Progress } from "../runtime/engine.ts";
import { unpack } from "../runtime/payload.ts";
import { provider } from "../runtime/provider.ts";

function moduleNamed(name: string) {
  const module = modules[name];
  if (!module) throw new Error(`There is no module ${name}.`);
  return module;
}

const failures = new Map<string, number>();

/** The site's data scripts are modules too. A browser remembers a failed import, so a second try has another address. */
async function fetchData(name: string): Promise<string> {
  const file = dataFileOf(name);
  const tries = failures.get(name) ?? 0;
  const again = `../site/chunks/${file}?try=${tries}`;
  await (tries > 0 ? import(/* @vite-ignore */ again) : data[name]?.())?.catch(() => {
    failures.set(name, tries + 1);
    throw new Error(`Could not load the data “${name}”.`);
  });
  return payloadIn(file);
}

const yieldToOthers = () =>
  new Promise((resolve) =>
    typeof setImmediate === "undefined" ? setTimeout(resolve) : setImmediate(resolve),
  );

/** The engine in the caller's thread. Timers and events get their turn between the slices of a run. */
async function startInThisThread(name: string): Promise<Connection> {
  const module = moduleNamed(name);
  const [{ wasm }, { startEngine }] = await Promise.all([module.packed(), module.engine()]);
  const engine = await startEngine(await unpack(wasm));
  return {
    alive: true,
    provide: provider(fetchData, (...args) => engine.shelve(...args)),
    hold: () => () => undefined,
    async ask(request, ...args) {
      const reply = await (engine[request] as (...args: unknown[]) => unknown)(...args);
      if (request === "slice" && !(reply as Progress).ended) await yieldToOthers();
      return reply;
    },
  };
}

const started: Record<string, Promise<Connection> | undefined> = {};
const inWorker = connectToWorkers((name) => moduleNamed(name).packed(), fetchData);

/** Node has no page to keep responsive, so it needs no worker. */
export const connect: Connect = (name, isInstant) => {
  if (!isInstant && typeof Worker !== "undefined") return inWorker(name);
  return (started[name] ??= startInThisThread(name).catch((error: unknown) => {
    started[name] = undefined; // so that it can be tried again
    throw error;
  }));
};
