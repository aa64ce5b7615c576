import type { Panel } from "./panel.ts";

/** Keeps the last of something slow to make, for as long as what it was made from stays the same. */
export class Memo<T> {
  private last: { key: string; value: T } | undefined;

  async get(inputs: unknown[], make: () => Promise<T>): Promise<T> {
    const key = JSON.stringify(inputs);
    if (this.last?.key !== key) this.last = { key, value: await make() };
    return this.last.value;
  }
}

/** A Memo of a panel's image, which is kept for as long as it is fine enough. */
export class ImageMemo<T> {
  private last: { key: string; scale: number; value: T } | undefined;

  constructor(private readonly panel: Panel) {}

  async get(inputs: unknown[], fullSide: number, make: (side: number) => Promise<T>): Promise<T> {
    const { detail } = this.panel;
    const [key, scale] = [JSON.stringify([inputs, fullSide]), detail?.scale ?? 1];
    if (this.last?.key !== key || this.last.scale < scale) {
      detail?.used();
      this.last = { key, scale, value: await make(Math.round(fullSide * scale)) };
    }
    return this.last.value;
  }
}
