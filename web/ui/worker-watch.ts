import { type TemplateResult, html, nothing } from "lit";
import type { Connection } from "../runtime/connection.ts";
import { textButton } from "./buttons.ts";

const PATIENCE_MS = 1000;

/** Lets a student stop a step that cannot be split, and starts a round again if its worker dies. */
export class WorkerWatch {
  private connection: Connection | undefined;
  private wasStopped = false;

  constructor(
    private readonly reach: (module?: string) => Promise<Connection>,
    private readonly render: () => void,
  ) {}

  readonly connect = async (module?: string) => (this.connection = await this.reach(module));

  async over(round: () => Promise<void>): Promise<void> {
    this.wasStopped = false;
    const timer = setInterval(() => this.isSilent() && this.render(), PATIENCE_MS / 2);
    try {
      await round().catch((error: unknown) => {
        if (this.wasStopped || this.connection?.alive !== false) throw error;
        return round();
      });
    } finally {
      clearInterval(timer);
    }
  }

  template(): TemplateResult | typeof nothing {
    if (!this.isSilent()) return nothing;
    const stop = () => {
      this.wasStopped = true;
      this.connection?.stop?.("you stopped it");
    };
    return html`<div class="busy">
      <progress aria-label="Working"></progress>${textButton("Stop", stop)}
    </div>`;
  }

  private isSilent(): boolean {
    return (this.connection?.silence?.() ?? 0) > PATIENCE_MS && (this.connection?.alive ?? false);
  }
}
