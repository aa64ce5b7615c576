// Numbers as spreadsheets write them.

export type Mark = "point" | "comma";

/** A cell's value with each decimal mark; NaN where it cannot be read that way. */
export type Reading = Record<Mark, number>;

const GAP =
  /^(|n\/?a|<na>|nan|nat|null|none|nil|missing|\\n|[?.\-–—]|--|\.[a-z]|#(n\/a|nv|div\/0!|value!|num!|ref!|null!|name\?))$/i;
const PLAIN = /^[+-]?\d+$/;
/** Three digits after a point may be thousands. */
const POINTED = /^[+-]?\d+\.(\d\d?|\d{4,40})$/;
const STYLES = {
  point: /^[+-]?(\d+|[1-9]\d{0,2}(,\d{3})+|[1-9]\d?(,\d\d)+,\d{3})?(\.\d*)?(e[+-]?\d+)?$/i,
  comma: /^[+-]?(\d+|[1-9]\d{0,2}(\.\d{3})+)?(,\d*)?(e[+-]?\d+)?$/i,
};

/** Without the padding, and the quotes that a space after the separator leaves on. */
export const tidy = (cell = "") =>
  (cell.includes('"') ? cell.trim().replace(/^=?"(.*)"$/s, "$1") : cell).trim();

export const isGap = (cell: string) => GAP.test(cell);

export function readingOf(cell: string): Reading {
  if (PLAIN.test(cell)) return { point: Number(cell), comma: Number(cell) };
  if (POINTED.test(cell)) return { point: Number(cell), comma: NaN };
  if (/^\p{Sc}\s*-$/u.test(cell)) return { point: 0, comma: 0 }; // as accountants write it
  if (!/\d/.test(cell) || cell.length > 60) return { point: NaN, comma: NaN };
  const bare = STYLES.point.test(cell)
    ? cell
    : cell
        .replace(/^'|'$/g, "")
        .replace(/\s*\p{Sc}\s*|\s*%$/u, "")
        .replace(/[−–]/g, "-")
        .replace(/^\((.*)\)$|^([\d.,]+)-$/, "-$1$2")
        .replace(/(?<=\d)[\s'’](?=\d{3}(?!\d))/g, "");
  const divisor = cell.endsWith("%") ? 100 : 1;
  return {
    point: STYLES.point.test(bare) ? Number(bare.replaceAll(",", "")) / divisor : NaN,
    comma: STYLES.comma.test(bare) ? Number(bare.replaceAll(".", "").replace(",", ".")) / divisor : NaN,
  };
}

export function isNumber(cell: string): boolean {
  const { point, comma } = readingOf(cell);
  return !Number.isNaN(point) || !Number.isNaN(comma);
}
