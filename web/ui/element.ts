import type { Result, Settings } from "../experiments/experiment.ts";
import type { Connection } from "../runtime/connection.ts";

export type State = "loading" | "ready" | "running" | "error";

export interface Services {
  loadView(): Promise<ViewClass>;
  /** To the widget's own module, unless another is named. */
  connect(module?: string): Promise<Connection>;
  /** The address of the Optlab site that serves this page; "" if there is none. */
  site(): string;
}

/** The element, as its view sees it. */
export interface Host extends HTMLElement {
  readonly shadowRoot: ShadowRoot;
  readonly services: Services;
  readonly inView: boolean;
  state: State;
  result: Result | undefined;
  /** The attributes that would give another page this same widget. */
  readonly settings: Settings;
}

export interface View {
  attach(): void;
  detach(): void;
  visibilityChanged(): void;
  settings(): Settings;
}

export type ViewClass = new (host: Host) => View;

// Until its code arrives, an element holds about the room that it will need.
const PLACEHOLDER = `
:host { display: block; min-width: 0; container-type: inline-size; }
:host([hidden]) { display: none; }
.placeholder { min-height: 760px; display: grid; place-content: center; font: 14.5px sans-serif; }
@container (width < 620px) { .placeholder { min-height: 1200px; } }`;

export function defineElement(name: string, services: Services): void {
  if (customElements.get(`opt-${name}`)) return; // the script is on the page twice

  class OptElement extends HTMLElement implements Host {
    declare readonly shadowRoot: ShadowRoot;
    readonly services = services;
    inView = false;
    result: Result | undefined;
    #view: View | undefined;
    #loading = false;
    readonly #watcher = new IntersectionObserver(
      (entries) => {
        this.inView = entries.at(-1)?.isIntersecting ?? false;

        this.#view?.visibilityChanged();
      },
      { rootMargin: "200px" },
    );

    constructor() {
      super();
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(PLACEHOLDER);
      this.attachShadow({ mode: "open" }).adoptedStyleSheets = [sheet];
    }

    get settings(): Settings {
      return this.#view?.settings() ?? {};
    }

    get state(): State {
      return (this.getAttribute("state") ?? "loading") as State;
    }

    set state(state: State) {
      if (this.getAttribute("state") !== state) this.setAttribute("state", state);
    }

    connectedCallback(): void {
      this.state = "loading";
      this.#watcher.observe(this);
      if (this.#view) this.#view.attach();
      else if (!this.#loading) void this.#load();
    }

    disconnectedCallback(): void {
      this.#watcher.disconnect();
      this.inView = false;
      this.#view?.detach();
    }

    async #load(): Promise<void> {
      const placeholder = Object.assign(document.createElement("div"), {
        className: "placeholder",
        textContent: "Loading the figure…",
      });
      this.shadowRoot.replaceChildren(placeholder);
      this.#loading = true;
      // The solver starts while the view is still on its way. The view reports a failure when it asks.
      const { top, bottom, width } = this.getBoundingClientRect();
      if (width > 0 && top < innerHeight && bottom > 0) services.connect().catch(() => undefined);
      try {
        const View = await services.loadView();
        placeholder.remove();
        this.#view = new View(this);
      } catch (error) {
        placeholder.textContent = `${String(error)} Reload the page to try again.`;
        this.state = "error";
      }
      this.#loading = false;
      if (this.isConnected) this.#view?.attach();
    }
  }

  customElements.define(`opt-${name}`, OptElement);
}
