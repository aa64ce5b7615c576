import { type TemplateResult, html } from "lit";

const ICONS = {
  play: "M5 3l8 5-8 5z",
  pause: "M4.5 3h2v10h-2zM9.5 3h2v10h-2z",
  first: "M4 3v10M12.5 3.5L6.5 8l6 4.5z",
  last: "M12 3v10M3.5 3.5l6 4.5-6 4.5z",
  back: "M10 3.5L5.5 8v0l4.5 4.5L5.5 8",
  forward: "M6 3.5L10.5 8v0L6 12.5 10.5 8",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  fit: "M3 3v3M3 3h3M13 3v3M13 3h-3M3 13v-3M3 13h3M13 13v-3M13 13h-3",
};

export function iconButton(icon: keyof typeof ICONS, label: string, press: () => void): TemplateResult {
  return html`<button type="button" class="icon" aria-label=${label} title=${label} @click=${press}>
    <svg viewBox="0 0 16 16" aria-hidden="true"><path d=${ICONS[icon]} /></svg>
  </button>`;
}

export function textButton(label: string, press: () => void): TemplateResult {
  return html`<button type="button" @click=${press}>${label}</button>`;
}
