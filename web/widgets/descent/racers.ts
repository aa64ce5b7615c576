import { type TemplateResult, html, nothing } from "lit";
import { PER_RUN } from "../../experiments/descent/experiment.ts";
import { METHODS, factsOf } from "../../experiments/descent/methods.ts";
import type { Settings } from "../../experiments/experiment.ts";
import { MAX_RACERS, type Slider } from "../../experiments/parameters.ts";
import { iconButton } from "../../ui/buttons.ts";
import type { Form } from "../../ui/form.ts";

/** 0 to 2, or that times the power of ten that suits the rate which the page or preset gave. */
function rateSlider(rate: number): Slider | undefined {
  const max = rate > 0 ? 2 * 10 ** Math.ceil(Math.log10(rate / 1.5)) : 2;
  return Number.isFinite(max) ? { min: 0, max, step: Number((max / 200).toPrecision(1)) } : undefined;
}

/** The controls of a race: a button for each run, and the settings of the one that is chosen. */
export class Racers {
  private wanted: number | undefined;

  constructor(
    private readonly form: Form,
    private readonly set: (settings: Settings) => void,
  ) {}

  /** Until the student picks one, the first that has more to show than plain descent. */
  get chosen(): number {
    return Math.min(
      this.wanted ??
        Math.max(
          this.listOf("method").findIndex((name) => name !== "gd"),
          0,
        ),
      this.count - 1,
    );
  }

  template(names: string[], colours: readonly string[]): TemplateResult {
    const { form, chosen } = this;
    const entry = (name: string) => ({
      text: this.listOf(name)[chosen] ?? "",
      set: (text: string) => this.change(name, text),
    });
    const method = entry("method").text;
    const [originalMethod, originalRate] = ["method", "rate"].map(
      (name) => this.listOf(name, form.original(name))[chosen],
    );
    const slider = rateSlider(
      Number(
        factsOf(originalMethod ?? "").rate === factsOf(method).rate ? originalRate : factsOf(method).rate,
      ),
    );
    const own = factsOf(method).settings.filter(
      (name) => name !== "epsilon" && (name !== "search" || method !== "gd" || entry(name).text !== "auto"),
    );
    const choose = (index: number) => () => {
      this.wanted = index;
      this.set({});
    };
    const chips = names.map(
      (name, i) =>
        html`<button
          type="button"
          class="chip"
          aria-pressed=${i === chosen ? "true" : "false"}
          .style=${`--colour: ${colours[i] ?? ""}`}
          @click=${choose(i)}
        >
          ${name}
        </button>`,
    );
    const canEdit = form.shows("method");
    const tabs = html`<div class="chips" role="group" aria-label="The runs of the race">
      ${chips}
      <span class="together"
        >${canEdit && this.count < MAX_RACERS ? iconButton("plus", "Add a method to the race", () => this.add()) : nothing}
        ${canEdit && this.count > 1 ? iconButton("minus", "Remove this method", () => this.remove()) : nothing}</span
      >
    </div>`;
    return html`${canEdit || this.count > 1 ? tabs : nothing} ${form.control("method", entry("method"))}
    ${form.control("rate", { ...entry("rate"), slider })}
    ${own.map((name) => form.control(name, entry(name)))}`;
  }

  /** The rarer settings that `template` has left out. */
  get folded(): string[] {
    const method = this.listOf("method")[this.chosen] ?? "";
    const isOnShow =
      factsOf(method).settings.includes("search") &&
      (method !== "gd" || this.listOf("search")[this.chosen] !== "auto");
    return isOnShow ? ["epsilon"] : ["search", "epsilon"];
  }

  private get count(): number {
    return Math.min(Math.max(...PER_RUN.map((name) => this.form.text(name).split(",").length)), MAX_RACERS);
  }

  /** One entry for each run. */
  private listOf(name: string, text = this.form.text(name)): string[] {
    const entries = text.split(",");
    return Array.from({ length: this.count }, (_, i) => entries[i] ?? entries[0] ?? "");
  }

  private edit(change: (list: string[], name: string) => string[]): void {
    const texts = PER_RUN.map((name): [string, string] => {
      const list = change(this.listOf(name), name);
      return [
        name,
        name !== "method" && list.every((entry) => entry === list[0]) ? (list[0] ?? "") : list.join(","),
      ];
    });
    this.set(Object.fromEntries(texts));
  }

  private change(name: string, text: string): void {
    const chosen = (this.wanted = this.chosen);
    if (text.includes(",")) {
      this.set({ [name]: text });
      return;
    }
    // Another kind of method needs another rate, and may not take a line search.
    const before = factsOf(this.listOf("method")[chosen] ?? "");
    const follows =
      name === "method"
        ? { search: "auto", ...(factsOf(text).rate !== before.rate && { rate: factsOf(text).rate }) }
        : {};
    const changes: Settings = { ...follows, [name]: text };
    this.edit((list, key) => list.map((entry, i) => (i === chosen ? (changes[key] ?? entry) : entry)));
  }

  private add(): void {
    const methods = this.listOf("method");
    const method = Object.keys(METHODS).find((name) => !methods.includes(name)) ?? "gd";
    const keepsRate = factsOf(method).rate === factsOf(methods[0] ?? "").rate;
    const fresh: Settings = { method, search: "auto", ...(!keepsRate && { rate: factsOf(method).rate }) };
    this.edit((list, name) => [...list, fresh[name] ?? list[0] ?? ""]);
    this.wanted = methods.length;
  }

  private remove(): void {
    const { chosen } = this;
    this.edit((list) => list.filter((_, i) => i !== chosen));
  }
}
