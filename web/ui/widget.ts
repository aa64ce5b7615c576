import { type TemplateResult, html, nothing, render } from "lit";
import {
  type Experiment,
  type Result,
  type Settings,
  type Table,
  type ValuesOf,
  readValues,
} from "../experiments/experiment.ts";
import { htmlSnippet } from "../experiments/snippets.ts";
import { publicResult } from "../experiments/solution.ts";
import type { Run } from "../runtime/engine.ts";
import { InputError, messageOf } from "../runtime/input-error.ts";
import { RemoteRun } from "../runtime/remote-run.ts";
import { textButton } from "./buttons.ts";
import { Configuration } from "./configuration.ts";
import controlsCss from "./controls.css";
import { Detail } from "./detail.ts";
import type { Host, View } from "./element.ts";
import type { Sheet } from "./files.ts";
import { Form } from "./form.ts";
import { linkFor, linkTo } from "./link.ts";
import { OwnData } from "./own-data.ts";
import { TakeAway } from "./take-away.ts";
import { type Cause, Rounds } from "./rounds.ts";
import { Superseded, type Task } from "./task.ts";
import { THEMES, type Theme, themeAround } from "./theme.ts";
import { WorkerWatch } from "./worker-watch.ts";
import layoutCss from "./widget.css";

/** All that one picture is drawn from. */
export interface Scene<T extends Table> {
  values: ValuesOf<T>;
  result: Result;
}

export type TableOf<E> = E extends Experiment<infer T> ? T : never;

const styles = new CSSStyleSheet();
styles.replaceSync(controlsCss + layoutCss);

/**
 * The base of every view. Any change asks for a round, which reads the settings, opens a run if they call for
 * a new one, and has the subclass `present` it.
 */
export abstract class Widget<T extends Table, R extends Run, S extends Scene<T>> implements View {
  /** The last good scene, which stays on show through an error. */
  protected scene: S | undefined;
  protected theme: Theme = THEMES.light;
  protected run: RemoteRun<R> | undefined;
  protected readonly form: Form;
  /** The step on show, for links; undefined at the end. */
  protected cursor: number | undefined;
  /** Makes the next round begin a new run, and go to this step. */
  protected restart: { at: number | undefined } | undefined;

  /** The step that a new run makes for at once, in the message that opens it. */
  protected firstTarget?(values: ValuesOf<T>): number | undefined;

  private readonly configuration: Configuration;
  protected readonly takeAway: TakeAway;
  private readonly rounds: Rounds;
  private readonly ownData: OwnData;
  private readonly watch = new WorkerWatch(
    (module) => this.host.services.connect(module),
    () => this.render(),
  );
  private readonly attributeWatcher = new MutationObserver((records) => {
    const written = records.map(({ attributeName }) => attributeName);
    if (!this.configuration.readAttributes(this.host, written)) return;
    this.chooseTheme();
    this.settingsChanged(false);
  });
  private readonly sizeWatcher = new ResizeObserver(() => {
    if (this.width === this.host.clientWidth) return;
    this.measure();
    this.refresh();
  });
  private readonly probe = Object.assign(document.createElement("span"), { className: "probe" });
  private renderIsDue = false;
  private listeners = new AbortController();
  private runKey = "";
  private width = 0;
  private linkError: unknown;

  constructor(
    protected readonly host: Host,
    protected readonly experiment: Experiment<T>,
  ) {
    host.shadowRoot.adoptedStyleSheets = [...host.shadowRoot.adoptedStyleSheets, styles];
    host.shadowRoot.append(this.probe);
    host.shadowRoot.addEventListener("resize", () => this.redraw());
    this.probe.ontransitionend = () => this.visibilityChanged();
    this.configuration = new Configuration(experiment);
    this.rounds = new Rounds(
      {
        isVisible: () => this.isVisible(),
        render: () => this.render(),
        solve: (task) => this.watch.over(() => this.solve(task)),
        fail: (error) => this.fail(error),
      },
      new Detail(host.shadowRoot, () => this.refresh()),
    );
    this.form = new Form(experiment, this.configuration, () => {
      this.settingsChanged(true);
    });
    this.ownData = new OwnData(experiment, this.form, this.watch.connect, (settings) => {
      this.configuration.change(settings);
      this.settingsChanged(true);
    });
    this.takeAway = new TakeAway({
      name: experiment.name,
      link: () => linkTo(host, experiment.name, { ...this.configuration.forLink, at: this.cursor }),
      unlinked: () => this.configuration.forLink.without,
      embedCode: () =>
        htmlSnippet(
          experiment.name,
          this.settings(),
          host.services.site().startsWith("http") ? `${host.services.site()}optlab.js` : "",
        ),
      sheet: async () => this.scene && this.sheet(this.scene),
      canvases: this.draw && (() => [...host.shadowRoot.querySelectorAll("canvas")]),
      theme: () => this.theme,
      render: () => {
        this.render();
      },
    });
  }

  /** Fetches what the picture needs from the run, and calls `show`. */
  protected abstract present(run: RemoteRun<R>, values: ValuesOf<T>, task: Task): Promise<void>;
  /** The widget's own markup. It should take the same room before the first scene as after. */
  protected abstract template(scene: S | undefined): TemplateResult;
  protected draw?(scene: S): void;
  protected abstract sheet(scene: S): Sheet | Promise<Sheet>;

  /** Throws an InputError for values that the experiment takes but this view cannot draw. */
  protected checkDrawable?(values: ValuesOf<T>): void;

  attach(): void {
    const { host } = this;
    this.listeners = new AbortController();
    const options = { signal: this.listeners.signal };
    addEventListener(
      "hashchange",
      () => {
        this.followLink();
      },
      options,
    );
    document.addEventListener(
      "visibilitychange",
      () => {
        this.visibilityChanged();
      },
      options,
    );
    document.fonts.addEventListener(
      "loadingdone",
      () => {
        this.redraw();
      },
      options,
    );
    this.attributeWatcher.observe(host, { attributes: true });
    this.sizeWatcher.observe(host);
    this.configuration.readAttributes(host);
    if (!this.scene) this.followLink();
    this.chooseTheme();
    this.render();
    this.refresh();
  }

  settings(): Settings {
    return this.configuration.asAttributes;
  }

  detach(): void {
    this.listeners.abort();
    this.attributeWatcher.disconnect();
    this.sizeWatcher.disconnect();
    this.width = 0;
    this.rounds.task?.supersede();
    this.closeRuns();
  }

  visibilityChanged(): void {
    this.rounds.task?.notify();
    if (this.chooseTheme() || this.rounds.isDue) this.refresh();
  }

  /** Changes parameters, as a control does. */
  protected set(settings: Partial<Record<keyof T, string>>): void {
    this.configuration.change(settings as Settings);
    this.settingsChanged(true);
  }

  /** `asked` says that the student did something, so long work may go ahead. */
  protected refresh(asked = false): void {
    this.askForRound(asked ? "student" : "picture");
  }

  /** `more` says that another scene will follow without being asked for. */
  protected show(scene: S, more = false): void {
    if (!this.host.isConnected) return;
    this.scene = scene;
    this.form.error = undefined;
    this.host.state = more || this.rounds.isDue ? "running" : "ready";
    this.redraw();
    this.host.result = publicResult(scene.result, scene.values);
    this.host.dispatchEvent(
      new CustomEvent("opt-result", { bubbles: true, composed: true, detail: this.host.result }),
    );
  }

  protected async open<Other extends Run>(
    values: unknown,
    kind = this.experiment.name,
    options?: Parameters<typeof RemoteRun.open>[3],
  ): Promise<RemoteRun<Other>> {
    const opening = RemoteRun.open<Other>(await this.watch.connect(), kind, values, options);
    if (this.width === 0) this.measure(); // the first layout is done while the worker is busy
    const run = await opening;
    if (this.host.isConnected) return run;
    run.close();
    throw new Superseded();
  }

  /** Subclasses that open more runs close them here too. */
  protected closeRuns(): void {
    this.run?.close();
    this.run = undefined;
  }

  /** How the run ended, and the progress of long work. */
  protected verdict(content: unknown = this.scene?.result.message): TemplateResult {
    const { status } = this.scene?.result ?? {};
    const failed =
      status !== undefined &&
      !["running", "evaluated", "converged", "optimal", "step-limit"].includes(status);
    return html`<div class="verdict ${failed ? "failed" : ""}">
      <div role="status" aria-live=${this.host.state === "running" ? "off" : "polite"}>${content}</div>
      ${this.rounds.task?.template()}${this.watch.template()}
    </div>`;
  }

  protected render(): void {
    const restore = () => {
      this.configuration.replace(undefined);
      this.settingsChanged(true);
    };
    const page = html`<div
      class="widget ${this.theme.name} ${this.scene || this.form.error ? "" : "empty"}"
      role="group"
      aria-label=${this.experiment.title}
      @keydown=${keepKeys}
      @keypress=${keepKeys}
      @dragover=${this.ownData.dragOver}
      @drop=${this.ownData.drop}
    >
      ${this.form.around(
        () => html`${this.template(this.scene)}${this.ownData.template()}`,
        () => {
          this.refresh(true);
        },
      )}
      ${this.takeAway.template(this.configuration.isChanged ? textButton("Restore", restore) : nothing)}
    </div>`;
    render(page, this.host.shadowRoot);
    this.renderIsDue = false;
  }

  private redraw(): void {
    this.render();
    if (this.scene && this.width > 0) this.draw?.(this.scene);
  }

  private isVisible(): boolean {
    return this.host.inView && !document.hidden;
  }

  private settingsChanged(asked: boolean): void {
    this.linkError = undefined;
    this.takeAway.withdraw();
    this.askForRound(asked ? "student" : "settings");
    // The result usually comes within the frame, and brings the controls up to date with it.
    this.renderIsDue = true;
    requestAnimationFrame(() => {
      if (this.renderIsDue) this.render();
    });
  }

  /** Returns whether it changed. */
  private chooseTheme(): boolean {
    const { theme } = this.configuration;
    const before = this.theme;
    this.theme = theme === "light" || theme === "dark" ? THEMES[theme] : themeAround(this.probe);
    return this.theme !== before;
  }

  private followLink(): void {
    try {
      const link = linkFor(this.host, this.experiment.name);
      if (!link) return;
      this.configuration.followLink(link.settings);
      this.restart = { at: link.at };
      this.linkError = link.without
        ? new InputError(
            link.without,
            "The link was made with a file that it does not include. Open that file here.",
          )
        : undefined;
    } catch (error) {
      this.linkError = error;
    }
    this.host.scrollIntoView();
    this.askForRound("settings");
  }

  private askForRound(cause: Cause): void {
    if (this.host.state !== "loading" && this.isVisible()) this.host.state = "running";
    this.rounds.request(cause);
  }

  private async solve(task: Task): Promise<void> {
    if (this.linkError instanceof InputError) throw this.linkError;
    if (this.restart) {
      this.closeRuns();
      [this.cursor, this.restart] = [this.restart.at, undefined];
    }
    this.configuration.checkDisplay();
    const values = await this.ownData.importer.resolve(
      this.experiment,
      readValues(this.experiment, this.configuration.given),
    );
    this.checkDrawable?.(values);
    const key = JSON.stringify(
      Object.entries(values).filter(([name]) => !this.experiment.parameters[name]?.viewOnly),
    );
    if (key !== this.runKey || !this.run?.usable) {
      const run = await this.open<R>(values, this.experiment.name, {
        target: this.firstTarget?.(values),
        data: this.experiment.dataFor?.(values),
      });
      if (this.run && key !== this.runKey) this.cursor = undefined;
      this.closeRuns();
      [this.run, this.runKey] = [run, key];
    }
    if (this.width === 0) this.measure();
    await this.present(this.run, values, task);
  }

  /** It lays the page out, so a round leaves it to the watchers once there is a width. */
  private measure(): void {
    this.width = this.host.clientWidth;
    this.chooseTheme();
  }

  private fail(error: unknown): void {
    this.form.error = error instanceof InputError ? error : new Error(messageOf(error));
    this.host.state = "error";
    this.measure();
    try {
      this.redraw();
    } catch {
      this.scene = undefined; // it is the scene that cannot be drawn
      this.render();
    }
  }
}

/** Slides take most keys as commands, and cannot see that a control in a shadow root has the focus. */
function keepKeys(event: KeyboardEvent): void {
  if (!/^(Escape|Tab|Page)/.test(event.key) && !event.ctrlKey && !event.metaKey) event.stopPropagation();
}
