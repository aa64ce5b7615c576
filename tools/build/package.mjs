// The rest of what the package holds: type declarations, the Quarto extension and the workflow for GitHub Pages.
import { cpSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { digest, root } from "../shell.mjs";

/**
 * @param {typeof import("../../web/site/generate.ts")} generator
 * @param {import("../../web/runtime/chunks.ts").Manifest} manifest
 */
export function buildPackageFiles(generator, manifest) {
  const dist = join(root, "dist");
  writeFileSync(
    join(dist, "module/index.d.ts"),
    readFileSync(join(root, "web/entries/index.d.ts.txt"), "utf8") + generator.parameterTypes(),
  );
  cpSync(join(root, "web/embed/pages.yml"), join(dist, "pages.yml"));
  cpSync(join(root, "web/embed/quarto"), join(dist, "quarto"), { recursive: true });
  writeFileSync(
    join(dist, "quarto/data-folder.js"),
    'globalThis.optlabDataFolder = document.currentScript.src.replace(/[^/]*$/, "");\n',
  );
  const mnist = readdirSync(join(dist, "site/data/mnist")).map((file) => `data/mnist/${file}`);
  // Quarto puts the version in each script's path, so a cached loader never meets newer chunks.
  const version = `0.${parseInt(digest(JSON.stringify(manifest)).slice(0, 6), 16)}`;
  writeFileSync(join(dist, "quarto/widgets.json"), generator.quartoCatalogue(manifest, mnist, version));
}
