import Papa from "papaparse";
import { InputError } from "../../runtime/input-error.ts";
import { quote, withCommas } from "../parameters.ts";

const MOST_RATINGS = 2e6;

export interface Ratings {
  /** User, item, rating, user, item, rating, …, with users and items numbered from 0 as they come. */
  flat: number[];
  users: string[];
  items: string[];
}

const numberIn = (cell = "") =>
  /^\s*[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?\s*$/i.test(cell) ? Number(cell.replace(",", ".")) : NaN;

/** The columns go by their headings if there are any, and are otherwise the first three. */
function columnsOf(headings: string[]): number[] | undefined {
  const columns = [/user/i, /movie|item|film|book|product/i, /rating|score|stars/i].map((pattern) =>
    headings.findIndex((heading) => pattern.test(heading)),
  );
  return new Set(columns).size === 3 && !columns.includes(-1) ? columns : undefined;
}

export function readRatings(text: string): Ratings {
  const refuse = (reason: string) => new InputError("ratings", reason);
  if (text.length > 40 * MOST_RATINGS)
    throw refuse(`There can be at most ${withCommas(MOST_RATINGS)} ratings.`);
  const { data, meta, errors } = Papa.parse<string[]>(text.replace(/\r\n?/g, "\n"), {
    delimiter: (all) =>
      ["\t", "::", ";", "|", ",", " "].find((mark) =>
        all
          .slice(0, 4000)
          .split(/[\r\n]+/, 30)
          .some((line) => line.split(mark).length >= 3),
      ) ?? ",",
  });
  if (errors[0]) throw refuse(`Line ${(errors[0].row ?? 0) + 1}: ${errors[0].message}.`);
  const [users, items] = [new Map<string, number>(), new Map<string, number>()];
  const numberFor = (known: Map<string, number>, name: string) =>
    known.get(name) ?? known.set(name, known.size).size - 1;
  const flat: number[] = [];
  const isRating = (cells: string[]) => !Number.isNaN(numberIn(cells[2]));
  const headingAt = data.slice(0, 20).findIndex((cells) => columnsOf(cells) && !isRating(cells));
  const [userAt = 0, itemAt = 1, ratingAt = 2] = columnsOf(data[headingAt] ?? []) ?? [];
  data.forEach((cells, line) => {
    if (
      line <= headingAt ||
      cells.every((cell) => !cell.trim()) ||
      (line === 0 && cells.length >= 3 && !isRating(cells) && !cells.some((cell) => /^\s*\d/.test(cell)))
    )
      return;
    const [user, item, cell] = [userAt, itemAt, ratingAt].map((at) => cells[at]?.trim());
    const rating = numberIn(cell);
    if (!user || !item || !cell)
      throw refuse(
        `Line ${line + 1}: it needs a user, an item and a rating${meta.delimiter === "," ? ", with commas or tabs between" : ""}.`,
      );
    if (!(Math.abs(rating) <= 1000))
      throw refuse(`Line ${line + 1}: ${quote(cell)} is not a rating, which is a number up to 1,000.`);
    flat.push(numberFor(users, user), numberFor(items, item), rating);
  });
  if (flat.length === 0) throw refuse("There are none.");
  if (flat.length > 3 * MOST_RATINGS)
    throw refuse(`There can be at most ${withCommas(MOST_RATINGS)} ratings.`);
  return { flat, users: [...users.keys()], items: [...items.keys()] };
}

/** MovieLens's titles by id, with "Matrix, The" as "The Matrix". */
export function readTitles(text: string): Map<string, string> {
  const { data } = Papa.parse<Record<string, string | undefined>>(text, {
    header: true,
    skipEmptyLines: true,
  });
  const named = data.filter(({ title }) => title && title !== "NA");
  return new Map(
    named.map(({ movieId = "", title = "", year = "" }) => [
      movieId,
      `${title.replace(/^([^(]*), (The|An?)( \(|$)/, "$2 $1$3")} (${year})`,
    ]),
  );
}
