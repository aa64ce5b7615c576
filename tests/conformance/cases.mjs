import { existsSync, readFileSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { compare } from "./compare.mjs";
import { unsupported } from "./shipped.mjs";
import { checkTestSetEntry } from "./testsets.mjs";

async function checkReferenceCase(topic, { input, expected, tolerance }) {
  const solver = new URL(`topics/${basename(topic)}.mjs`, import.meta.url);
  if (!existsSync(solver)) unsupported(topic);
  compare(await (await import(solver)).default(input, expected), expected, tolerance);
}

/** Every case in a file or folder, as `{ group, name, check }`. `check` rejects if the case fails or is unknown. */
export function casesIn(path) {
  if (statSync(path).isDirectory()) {
    if (existsSync(join(path, "expected.json"))) return casesIn(join(path, "expected.json"));
    const entries = readdirSync(path)
      .sort()
      .map((name) => join(path, name));
    return entries
      .filter((entry) => entry.endsWith(".json") || statSync(entry).isDirectory())
      .flatMap(casesIn);
  }
  const content = JSON.parse(readFileSync(path, "utf8"));
  if (Array.isArray(content)) {
    const folder = dirname(path);
    return content.map((entry) => ({
      group: basename(folder),
      name: entry.name,
      check: async () => checkTestSetEntry(entry, folder),
    }));
  }
  if (!content?.topic || !Array.isArray(content.cases)) throw new Error(`${path} has no topic and cases`);
  return content.cases.map((item) => ({
    group: content.topic,
    name: item.name,
    check: () => checkReferenceCase(content.topic, item),
  }));
}
