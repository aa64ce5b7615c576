import {
  type Experiment,
  type Settings,
  checkControls,
  completeSettings,
  controlsIn,
  defaultOf,
  isPresetTable,
} from "../experiments/experiment.ts";
import { choice } from "../experiments/parameters.ts";
import { InputError, messageOf } from "../runtime/input-error.ts";

/** Attributes that any element may have, and that pages and frameworks add. */
const FOREIGN =
  /^(id|class|style|slot|part|hidden|inert|title|lang|dir|translate|role|tabindex|state|(data-|aria-|on|_).*)$/;

const LONGEST_LINKED = 20_000;

const THEME = choice({
  label: "Theme",
  about: "",
  default: "auto",
  choices: { auto: "", light: "", dark: "" },
});

/** What a widget has been told, as text: by its attributes, and over them by a link or the student. */
export class Configuration {
  private attributes: Settings = {};
  /** A preset or a link, which sets everything in place of the attributes. */
  private replacement: Settings | undefined;
  private changes: Settings = {};

  constructor(private readonly experiment: Experiment) {}

  /** Returns whether any differ from last time, or are among those `written`. They override what a link or the student set. */
  readAttributes(element: Element, written: (string | null)[] = []): boolean {
    const before = this.attributes;
    const own = [...element.attributes].filter(
      ({ name }) => Object.hasOwn(this.experiment.parameters, name) || !FOREIGN.test(name),
    );
    this.attributes = Object.fromEntries(own.map(({ name, value }) => [name, value]));
    const changed = Object.keys({ ...before, ...this.attributes }).filter(
      (name) => before[name] !== this.attributes[name] || (this.isChanged && written.includes(name)),
    );
    const isChanged = ([name]: [string, string]) => changed.includes(name);
    const unchanged = (settings: Settings) => Object.entries(settings).filter((entry) => !isChanged(entry));
    this.changes = Object.fromEntries(unchanged(this.changes));
    this.replacement &&= Object.fromEntries([
      ...unchanged(this.replacement),
      ...Object.entries(this.fromPage).filter(isChanged),
    ]);
    if (changed.includes("preset")) this.replace(undefined);
    return changed.length > 0;
  }

  change(settings: Settings): void {
    Object.assign(this.changes, settings);
  }

  /** With undefined, goes back to the attributes. */
  replace(settings: Settings | undefined): void {
    this.replacement = settings;
    this.changes = {};
  }

  get isChanged(): boolean {
    return this.replacement !== undefined || Object.keys(this.changes).length > 0;
  }

  get given(): Settings {
    return { ...(this.replacement ?? this.fromPage), ...this.changes };
  }

  get original(): Settings {
    return completeSettings(this.experiment, this.replacement ?? this.fromPage);
  }

  get complete(): Settings {
    return completeSettings(this.experiment, this.given);
  }

  /** The preset that the settings amount to, wherever the view has been moved, and whichever chart is shown. */
  get preset(): string | undefined {
    const now = this.complete;
    const { parameters, presets } = this.experiment;
    const names = Object.keys(parameters).filter((name) => !parameters[name]?.isFraming);
    return Object.keys(presets).find((preset) =>
      names.every(
        (name) => now[name] === (presets[preset]?.settings[name] ?? defaultOf(parameters[name], now)),
      ),
    );
  }

  /** The attributes that would give another page this same widget. */
  get asAttributes(): Settings {
    const now = this.complete;
    const changed = Object.entries(now).filter(
      ([name, text]) => text !== defaultOf(this.experiment.parameters[name], now),
    );
    const { controls } = this.attributes;
    return { ...Object.fromEntries(changed), ...(controls !== undefined && { controls }) };
  }

  /** What a link holds. `without` names a student's file, which stays on this device. */
  get forLink(): { settings: Settings; without: string | undefined } {
    const entries = Object.entries(this.complete);
    const files = entries.filter(([name, text]) => this.isFile(name, text));
    const own = files.filter(([name, text]) => text !== this.attributes[name]).map(([name]) => name);
    const listed = entries.filter((entry) => !files.includes(entry));
    return {
      settings: Object.fromEntries([...listed, ...own.map((name) => [name, ""] as const)]),
      without: own[0],
    };
  }

  /** A link leaves out a file that is the page's own. */
  followLink(settings: Settings): void {
    const files = Object.entries(this.attributes).filter(
      ([name]) => this.experiment.parameters[name]?.opensFiles,
    );
    this.replace({ ...Object.fromEntries(files), ...settings });
  }

  /** The names in the `controls` attribute, if there is one. */
  get controls(): string[] | undefined {
    const { controls } = this.attributes;
    return controls === undefined ? undefined : controlsIn(controls);
  }

  get theme(): string {
    return this.attributes.theme?.trim() ?? "auto";
  }

  /** Throws if `controls` or `theme` is wrong. */
  checkDisplay(): void {
    checkControls(this.experiment, this.attributes.controls);
    try {
      THEME.read(this.theme);
    } catch (error) {
      throw new InputError("theme", messageOf(error));
    }
  }

  private isFile(name: string, text: string): boolean {
    return name === "table"
      ? text !== "" && !isPresetTable(this.experiment, text)
      : Boolean(this.experiment.parameters[name]?.opensFiles) && text.length > LONGEST_LINKED;
  }

  private get fromPage(): Settings {
    return Object.fromEntries(
      Object.entries(this.attributes).filter(([name]) => name !== "controls" && name !== "theme"),
    );
  }
}
