import { type TemplateResult, html, nothing } from "lit";

import { textButton } from "./buttons.ts";
import { type Sheet, copy, csvOf, save } from "./files.ts";
import type { Theme } from "./theme.ts";

export interface Source {
  name: string;
  link(): string;
  /** The name of what a link leaves out, if anything. */
  unlinked(): string | undefined;
  embedCode(): string;
  sheet(): Promise<Sheet | undefined>;
  canvases: (() => HTMLCanvasElement[]) | undefined;
  theme(): Theme;
  render(): void;
}

/** The canvases as they lie on the screen, on one background. */
function compose(canvases: HTMLCanvasElement[], background: string): HTMLCanvasElement {
  const boxes = canvases.map((canvas) => canvas.getBoundingClientRect());
  const edge = (side: "left" | "right" | "top" | "bottom") => boxes.map((box) => box[side]);
  const [left, top] = [Math.min(...edge("left")) - 12, Math.min(...edge("top")) - 12];
  const scale = (canvases[0]?.width ?? 1) / (boxes[0]?.width ?? 1);
  const sheet = Object.assign(document.createElement("canvas"), {
    width: (Math.max(...edge("right")) + 12 - left) * scale,
    height: (Math.max(...edge("bottom")) + 12 - top) * scale,
  });
  const context = sheet.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = background;
  context.fillRect(0, 0, sheet.width, sheet.height);
  canvases.forEach((canvas, i) => {
    context.drawImage(
      canvas,
      Math.round(((boxes[i]?.left ?? 0) - left) * scale),
      Math.round(((boxes[i]?.top ?? 0) - top) * scale),
    );
  });
  return sheet;
}

/** The buttons that copy and save. Text is also shown, since a sandbox blocks the clipboard. */
export class TakeAway {
  private offered: { label: string; text: string; copied: boolean } | undefined;

  constructor(private readonly source: Source) {}

  /** What was offered no longer matches the figure. */
  withdraw(): void {
    this.offered = undefined;
  }

  /** A frame with no origin is sandboxed, and its download may be dropped without a word. */
  saveText(text: string, file: string, label: string): void {
    save(new Blob([text], { type: file.endsWith(".csv") ? "text/csv" : "text/plain" }), file);
    if (origin === "null" && parent !== window) void this.offer(label, text);
  }

  template(extra: unknown): TemplateResult {
    const { source, offered } = this;
    const { canvases } = source;
    return html`<div class="take-away">
        ${textButton("Copy link", () => void this.offer(source.unlinked() ? `Link, without your ${source.unlinked() ?? ""},` : "Link", source.link()))}
        ${textButton("Copy embed code", () => void this.offer(source.unlinked() ? `Embed code, with your ${source.unlinked() ?? ""} in it,` : "Embed code", source.embedCode()))}
        ${
          canvases &&
          textButton("Save figure", () => {
            compose(canvases(), source.theme().surface).toBlob((blob) => {
              save(blob, `${source.name}.png`);
            });
          })
        }
        ${textButton("Save CSV", () => void this.saveSheet())} ${extra}
      </div>
      ${
        offered
          ? html`<label class="offered">
              <span role="status"
                >${offered.copied ? `${offered.label} copied` : `${offered.label.replace(/,$/, "")}: select it and copy`}</span
              >
              <textarea
                readonly
                rows="3"
                .value=${offered.copied ? offered.text.slice(0, 100_000) : offered.text}
              ></textarea>
            </label>`
          : nothing
      }`;
  }

  private async offer(label: string, text: string): Promise<void> {
    this.offered = { label, text, copied: await copy(text) };
    this.source.render();
  }

  private async saveSheet(): Promise<void> {
    const sheet = await this.source.sheet();
    if (!sheet) return;
    this.saveText(csvOf(sheet), `${this.source.name}.csv`, "CSV");
  }
}
