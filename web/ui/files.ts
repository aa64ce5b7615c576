/** Column names, and rows of numbers or of text. */
export interface Sheet {
  columns: string[];
  rows: (number | string)[][];
}

/** Text may be a student's, so a spreadsheet must not take it for a formula. */
function csvCell(cell: number | string): string {
  if (typeof cell === "number") return String(cell);
  const text = /^[=+\-@\t\r]/.test(cell) ? `'${cell}` : cell;
  return /[",;\n\r]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export const csvOf = ({ columns, rows }: Sheet) =>
  [columns, ...rows].map((row) => `${row.map(csvCell).join(",")}\n`).join("");

/** FileReader follows a byte-order mark, and takes UTF-8 without one. What is cut off is past every limit. */
export function readText(file: File | undefined, use: (text: string) => void): void {
  const reader = new FileReader();
  reader.onload = () => use((reader.result as string) || " ");
  if (file) reader.readAsText(file.slice(0, 2.1e8));
}

export function save(blob: Blob | null, file: string): void {
  if (!blob) return;
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Whether it was copied. A sandbox refuses, and plain http has no clipboard. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
