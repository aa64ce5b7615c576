// npm run fuzz -- [SECONDS] [PARSER…]
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { cmakeBuild } from "../../tools/build/cmake.mjs";
import { root, run } from "../../tools/shell.mjs";

const folder = join(root, "build/fuzz");
const bundle = join(folder, "scripts.cjs");
const [seconds = "600", ...named] = process.argv.slice(2);
await cmakeBuild("fuzz", "optlab-fuzz");
await build({
  entryPoints: [join(root, "tests/fuzz/scripts.mjs")],
  bundle: true,
  platform: "node",
  outfile: bundle,
});
const seeds = {
  ...JSON.parse(readFileSync(join(root, "tests/fuzz/seeds.json"), "utf8")),
  weights: (await import(bundle)).default.savedWeights,
};

for (const parser of named.length > 0 ? named : Object.keys(seeds)) {
  const corpus = join(folder, parser);
  mkdirSync(corpus, { recursive: true });
  seeds[parser].forEach((seed, k) => writeFileSync(join(corpus, `seed-${k}`), seed));
  const flags = [`-max_total_time=${seconds}`, "-timeout=10", "-max_len=2000", `-artifact_prefix=${corpus}-`];
  const options = { env: { OPTLAB_PARSER: parser }, cwd: folder };
  await (["weights", "table"].includes(parser)
    ? run(
        join(root, "tests/fuzz/node_modules/.bin/jazzer"),
        [bundle, corpus, "--sync", "--", ...flags],
        options,
      )
    : run(join(root, "build/fuzz/optlab-fuzz"), [corpus, ...flags], options));
}
