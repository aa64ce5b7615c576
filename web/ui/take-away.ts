import { type TemplateResult, html, nothing } from "lit";
import type { Settings } from "../experiments/experiment.ts";
import { textButton } from "./buttons.ts";
import type { Theme } from "./theme.ts";

/** Column names, and rows of numbers or of text. */
export interface Sheet {
  columns: string[];
  rows: (number | string)[][];
}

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

const escapeAttribute = (text: string) =>
  text.replace(/[&"<>]/g, (character) => `&#${character.charCodeAt(0)};`);

export function embedCode(name: string, attributes: Settings, scriptAddress: string): string {
  const written = Object.entries(attributes).map(([key, value]) => ` ${key}="${escapeAttribute(value)}"`);
  return `<script src="${escapeAttribute(scriptAddress || "optlab.js")}"></script>\n<opt-${name}${written.join("")}></opt-${name}>`;
}

/** Text may be a student's, so a spreadsheet must not take it for a formula. */
function csvCell(cell: number | string): string {
  if (typeof cell === "number") return String(cell);
  const text = /^[=+\-@\t\r]/.test(cell) ? `'${cell}` : cell;
  return /[",;\n\r]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function save(blob: Blob | null, file: string): void {
  if (!blob) return;
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: file }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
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
    const clipboard = navigator.clipboard as Clipboard | undefined; // absent on plain http
    const copied = await clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    this.offered = { label, text, copied: copied ?? false };
    this.source.render();
  }

  private async saveSheet(): Promise<void> {
    const sheet = await this.source.sheet();
    if (!sheet) return;
    const lines = [sheet.columns, ...sheet.rows].map((row) => `${row.map(csvCell).join(",")}\n`);
    save(new Blob([lines.join("")], { type: "text/csv" }), `${this.source.name}.csv`);
  }
}
