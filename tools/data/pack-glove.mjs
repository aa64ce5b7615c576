// node tools/data/pack-glove.mjs FILE.txt.gz: packs word vectors in GloVe's text format into lessons/data/glove/.
// Each vector becomes a little-endian float32 scale, and then a signed byte for each entry.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { root } from "../shell.mjs";

const lines = String(gunzipSync(readFileSync(process.argv[2] ?? "")))
  .trim()
  .split("\n")
  .map((line) => line.split(" "));
const records = lines.map((line) => {
  const vector = line.slice(1).map(Number);
  const scale = Math.max(...vector.map(Math.abs)) / 127;
  const record = Buffer.from([0, 0, 0, 0, ...vector.map((value) => Math.round(value / scale))]);
  record.writeFloatLE(scale);
  return record;
});
writeFileSync(join(root, "lessons/data/glove/words.txt"), lines.map(([word = ""]) => `${word}\n`).join(""));
writeFileSync(join(root, "lessons/data/glove/vectors.bin"), Buffer.concat(records));
