import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { digest, root, run, say, unlessDone } from "../shell.mjs";

/** Installs the locked npm packages of `folder`. */
export async function ensurePackages(folder = root) {
  const key = digest(readFileSync(join(folder, "package-lock.json")));
  await unlessDone(join(folder, "node_modules/.installed"), key, async () => {
    say(`installing npm packages into ${relative(root, join(folder, "node_modules"))}`);
    await run("npm", ["ci", "--include=dev", "--ignore-scripts"], { cwd: folder, output: "on-failure" });
  });
}
