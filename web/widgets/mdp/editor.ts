// The transitions and rewards as a table of boxes. It edits their text, so a half-typed number stays as typed.
import { type TemplateResult, html } from "lit";
import { live } from "lit/directives/live.js";
import type { Form } from "../../ui/form.ts";
import { tableTemplate } from "../../ui/working.ts";

const MOST_EDITED = 8;

export function editorTemplate(
  form: Form,
  set: (settings: { transitions?: string; rewards?: string }) => void,
): TemplateResult | string {
  const items = (text: string) => text.split(",").map((item) => item.trim());
  const [states = [], actions = [], rewards = []] = ["states", "actions", "rewards"].map((name) =>
    items(form.text(name)),
  );
  const rows = form
    .text("transitions")
    .split(/[;\n]/)
    .filter((row) => row.trim())
    .map(items);
  const fits =
    rows.length === states.length * actions.length &&
    [...rows, rewards].every(({ length }) => length === states.length);
  if (!fits || states.length > MOST_EDITED || !form.shows("transitions")) return "";

  const box = (label: string, text: string, change: (text: string) => void) =>
    html`<input
      type="text"
      class="cell"
      inputmode="decimal"
      aria-label=${label}
      .value=${live(text)}
      @input=${(event: Event) => change((event.target as HTMLInputElement).value.replaceAll(",", ".").replaceAll(";", ""))}
    />`;
  const chances = rows.map((row, r) => {
    const name = `${actions[Math.floor(r / states.length)] ?? ""}, from ${states[r % states.length] ?? ""}`;
    const change = (t: number) => (text: string) =>
      set({ transitions: rows.with(r, row.with(t, text)).join("; ") });
    return [name, ...row.map((text, t) => box(`${name} to ${states[t] ?? ""}`, text, change(t)))];
  });
  const paid = rewards.map((text, t) =>
    box(`Reward of ${states[t] ?? ""}`, text, (typed) => set({ rewards: rewards.with(t, typed).join(", ") })),
  );
  return html`${tableTemplate("Transitions and rewards", ["To", ...states], [["reward on arrival", ...paid], ...chances])}${form.errorOf(["transitions", "rewards"])}`;
}
