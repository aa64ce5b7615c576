import { InputError } from "../../runtime/input-error.ts";
import { fromShelf } from "../../runtime/shelf.ts";
import { quote } from "../parameters.ts";

export type Vocabulary = (word: string) => number[] | undefined;

const DIMENSION = 100;
const COMMON = new Set(
  "a an and are as at be been but by for from had has have he her his i in is it its of on or she that the their them they this to was we were which who will with you".split(
    " ",
  ),
);

let gloveRows: Map<string, number> | undefined;

/** tools/data/pack-glove.mjs has the format. */
export const glove: Vocabulary = (word) => {
  gloveRows ??= new Map(
    new TextDecoder()
      .decode(fromShelf("glove/words"))
      .split("\n")
      .map((each, row) => [each, row]),
  );
  const row = gloveRows.get(word);
  if (row === undefined) return undefined;
  const record = new DataView(fromShelf("glove/vectors").buffer, row * (4 + DIMENSION));
  return Array.from({ length: DIMENSION }, (_, k) => record.getFloat32(0, true) * record.getInt8(4 + k));
};

export function readVocabulary(text: string): Vocabulary {
  const vectors = new Map<string, number[]>();
  text.split(/\r\n?|\n/).forEach((line, k) => {
    const [word = "", ...entries] = line.trim().split(/\s+/);
    const vector = entries.map(Number);
    const [first = vector] = vectors.values();
    if (!word) return;
    if (
      vector.length === 0 ||
      vector.length !== first.length ||
      !vector.every((value) => Math.abs(value) < 1e12)
    )
      throw new InputError(
        "vectors",
        `Line ${k + 1}: ${quote(word)} needs ${first.length || "some"} numbers after it.`,
      );
    if (!vectors.has(word.toLowerCase())) vectors.set(word.toLowerCase(), vector);
  });
  return (word) => vectors.get(word);
}

/** Whole words, whatever their case and punctuation, in order of first appearance. “Don't” is “do not”. */
export function bagOf(text: string, vocabulary: Vocabulary, countsCommon: boolean) {
  const counts = new Map<string, number>();
  for (const [word] of text
    .normalize()
    .toLowerCase()
    .replace(/\b(can['’]t|won['’]t)\b|n['’]t\b/gu, (_, whole?: string) =>
      whole?.startsWith("c") ? "can not" : whole ? "will not" : " not",
    )
    .replace(/(?<=\p{L})['’](s|d|m|ll|re|ve)\b/gu, "")
    .matchAll(/[\p{L}\p{N}]+/gu)) {
    if (countsCommon || !COMMON.has(word)) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  const known = [...counts.keys()].filter(vocabulary);
  return {
    words: known,
    counts: known.map((word) => counts.get(word) ?? 0),
    unknown: [...counts.keys()].filter((word) => !vocabulary(word)),
  };
}
