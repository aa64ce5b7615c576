// optlab.js: defines every <opt-NAME> element, and fetches a widget's code only when a page has one.
import { manifest, widgets } from "optlab:chunks";
import { ChunkLoader } from "../runtime/chunks.ts";
import { connectToWorkers } from "../runtime/connection.ts";
import type { PackedModule } from "../runtime/payload.ts";
import { type ViewClass, defineElement } from "../ui/element.ts";
import { defineExercise } from "../ui/exercise-element.ts";
import type Exercise from "../ui/exercise.ts";

const script = document.currentScript as HTMLScriptElement | null;
const source = /^(https?|file):/.test(script?.src ?? "") ? (script?.src ?? "") : "";
const folder = source.replace(/[^/?#]*([?#].*)?$/, "");
const chunks = new ChunkLoader(manifest, `${folder}chunks/`, script?.nonce);

/** Quarto copies only the scripts that a page uses, and names the whole site here if it knows of one. */
function site(): string {
  const named = document.querySelector<HTMLMetaElement>("meta[name=optlab-site]")?.content ?? folder;
  return named === "none" ? "" : named;
}
const connect = connectToWorkers(
  (module) => chunks.load(`module/${module}`) as Promise<PackedModule>,
  (name) => chunks.loadData(name),
);

for (const [name, module] of Object.entries(widgets)) {
  defineElement(name, {
    loadView: async () => ((await chunks.load(`widget/${name}`)) as { default: ViewClass }).default,
    connect: (other = module) => connect(other),
    site,
  });
}

defineExercise(
  async (form) =>
    new ((await chunks.load("exercise")) as { default: typeof Exercise }).default(form, connect),
);
