import { type Line, usualWidth } from "./cells.ts";
import { isGap, isNumber, tidy } from "./numbers.ts";

export const isWord = (cell: string) => !isGap(cell) && !isNumber(cell);
export const filledIn = ({ cells }: Line) => cells.filter((cell) => cell.trim()).length;

/** What the rows of data look like, judged from some that are well below any title. */
export class Grid {
  readonly width: number;
  readonly later: Line[];
  /** The columns that hold numbers. */
  readonly numeric: number[];

  constructor(readonly lines: Line[]) {
    const sample = lines.slice(0, 300);
    this.width = usualWidth(sample.map(({ cells }) => cells));
    this.later = sample.slice(Math.min(sample.length >> 1, 20));
    this.numeric = Array.from({ length: Math.min(this.width, 5000) }, (_, j) => j).filter((j) => {
      const cells = this.later.map(({ cells }) => tidy(cells[j]));
      return cells.filter(isNumber).length > cells.filter(isWord).length;
    });
  }

  /** A row's cells in those columns. */
  numbersIn({ cells }: Line): string[] {
    return this.numeric.map((j) => tidy(cells[j]));
  }

  isData(line: Line): boolean {
    const cells = this.numbersIn(line);
    const isWide =
      (filledIn(line) > 1 || line.cells.length === this.width) && 2 * line.cells.length > this.width;
    return isWide && cells.some(isNumber) && !cells.some(isWord);
  }
}
