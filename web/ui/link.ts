// A link is the page's address and then
//   #optlab=1&widget=NAME&figure=WHICH&at=STEP&PARAMETER=TEXT…
// `optlab` is the format's version. `figure` is the element's id or, without one, its place among the page's
// widgets of that name, from 1. `at` is optional. Every parameter is written out, so that a link does not
// depend on defaults or presets. A student's table, or a long file, is left empty and named in `without`.
// Without `table`, a link means the page's own. On reveal.js slides the hash names the slide, so the fields go in the query.
import type { Settings } from "../experiments/experiment.ts";
import { InputError } from "../runtime/input-error.ts";

const VERSION = "1";

export interface Linked {
  settings: Settings;
  at?: number | undefined;
  without?: string | undefined;
}

function placeOf(element: Element): string {
  return String([...document.querySelectorAll(element.localName)].indexOf(element) + 1);
}

export function linkTo(element: Element, widget: string, { settings, at, without }: Linked): string {
  const fields = new URLSearchParams({
    optlab: VERSION,
    widget,
    figure: element.id || placeOf(element),
    ...settings,
  });
  if (at !== undefined) fields.set("at", String(at));
  if (without) fields.set("without", without);
  const part = element.closest(".reveal") ? "search" : "hash";
  return Object.assign(new URL(location.href), { [part]: fields.toString().replaceAll("%2C", ",") }).href;
}

/** What the page's address says for this element, if anything. Throws if it is for it but cannot be read. */
export function linkFor(element: Element, widget: string): Linked | undefined {
  const {
    optlab,
    widget: named,
    figure = "1",
    at,
    without,
    ...settings
  } = Object.fromEntries(
    new URLSearchParams(element.closest(".reveal") ? location.search : location.hash.slice(1)),
  );
  if (optlab === undefined || named !== widget) return undefined;
  // If the page has changed and that figure is gone, the first of its kind stands in.
  const candidates = [...new Set([...document.querySelectorAll(element.localName), element])];
  const meant =
    candidates.find(({ id }) => id === figure) ??
    candidates.find((other) => placeOf(other) === figure) ??
    candidates[0];
  if (meant !== element) return undefined;
  if (optlab !== VERSION) throw new InputError("link", "It was made by a newer Optlab than this page has.");
  if (at !== undefined && !/^\d+$/.test(at))
    throw new InputError("link", "Its step, at, is not a whole number.");
  return { settings, without, at: at === undefined ? undefined : Number(at) };
}
