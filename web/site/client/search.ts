import MiniSearch from "minisearch";
import { unpack } from "../../runtime/payload.ts";
import type { Passage } from "../search-index.ts";

declare const optlabPassages: string;

const SHOWN = 20;
const input = document.querySelector("input") as HTMLInputElement;
const element = <K extends keyof HTMLElementTagNameMap>(
  name: K,
  properties: Partial<HTMLElementTagNameMap[K]>,
) => Object.assign(document.createElement(name), properties);

/** The words around the first match, with it marked. */
function excerpt(text: string, terms: string[]): (string | Node)[] {
  const found = terms
    .map((term) => ({ term, at: text.toLowerCase().indexOf(term) }))
    .find(({ at }) => at >= 0);
  if (!found) return [text.slice(0, 200)];
  const [from, to] = [found.at, found.at + found.term.length];
  const before = from > 80 ? text.slice(from - 80, from).replace(/^\S*/, "…") : text.slice(0, from);
  const after = text.length > to + 120 ? text.slice(to, to + 120).replace(/\S*$/, "…") : text.slice(to);
  return [before, element("mark", { textContent: text.slice(from, to) }), after];
}

async function start(): Promise<void> {
  const passages = JSON.parse(new TextDecoder().decode(await unpack(optlabPassages))) as Passage[];
  const index = new MiniSearch<Passage>({
    fields: ["title", "place", "text"],
    searchOptions: { prefix: true, fuzzy: 0.15, combineWith: "AND", boost: { title: 3 } },
  });
  index.addAll(passages);

  const search = () => {
    const hits = index.search(input.value);
    const entries = hits.slice(0, SHOWN).flatMap(({ id, terms }) => {
      const { title, place, address, text } = passages[id as number] as Passage;
      const [heading, detail] = [element("dt", {}), element("dd", {})];
      heading.append(
        element("a", { href: `../${address}`, textContent: title }),
        element("span", { className: "fine", textContent: place }),
      );
      detail.append(...excerpt(text, terms));
      return [heading, detail];
    });
    document.querySelector("dl")?.replaceChildren(...entries);
    const count =
      hits.length > SHOWN
        ? `The first ${SHOWN} of ${hits.length} passages.`
        : `Passages found: ${hits.length}.`;
    document.querySelector('[role="status"]')?.replaceChildren(input.value.trim() ? count : "");
  };
  input.value ||= new URLSearchParams(location.search).get("q") ?? "";
  input.addEventListener("input", search);
  search();
}

void start();
