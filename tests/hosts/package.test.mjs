// Installs the package in an empty folder, and uses it as a newcomer would. With OPTLAB_FROM_GIT it comes from
// this repository's last commit, and builds itself, which takes as long as a first build.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { build, createServer } from "vite";
import { root } from "../../tools/shell.mjs";
import { resultOf, startBrowser } from "../browser/harness.mjs";
import { assertClose } from "../node/close.mjs";

const folder = mkdtempSync(join(tmpdir(), "optlab-package-"));
const inFolder = (program, ...args) =>
  execFileSync(program, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
const bin = join(folder, "node_modules/.bin/optlab");
const write = (name, text) => writeFileSync(join(folder, name), text);
const END = [-4.725012, 3.110556];

write("package.json", '{ "type": "module", "private": true }');
if (process.env.OPTLAB_FROM_GIT) {
  inFolder("npm", "install", "--no-audit", `git+${pathToFileURL(root)}`);
} else {
  const packed = execFileSync("npm", ["pack", "--ignore-scripts", "--silent", "--pack-destination", folder], {
    cwd: root,
    encoding: "utf8",
  });
  inFolder("npm", "install", "--offline", "--no-audit", `./${packed.trim().split("\n").at(-1)}`);
}
for (const name of ["out", "dist"]) mkdirSync(join(folder, name));
const browser = await startBrowser({
  folders: { "/a/b": join(folder, "out"), "/app": join(folder, "dist") },
});
after(async () => {
  await browser.stop();
  rmSync(folder, { recursive: true });
});

test("run, open() and serve work", async (t) => {
  assertClose(JSON.parse(inFolder(bin, "run", "descent")).solution, END, 5e-7);
  write(
    "main.js",
    'import { open } from "optlab"; console.log((await (await open("word-mover")).finish()).status);',
  );
  assert.match(inFolder(process.execPath, "main.js"), /^(optimal|converged|evaluated)/);
  const server = spawn(bin, ["serve", "--port", "0"], { cwd: folder });
  t.after(() => server.kill());
  const [address] = /http\S+/.exec(String(await once(server.stdout, "data")));
  assertClose((await resultOf((await browser.visit(t, address)).locator("opt-descent"))).solution, END, 5e-7);
});

test("the declarations accept a right program, and catch a misspelt parameter", () => {
  write(
    "main.ts",
    `import { InputError, open, type Result } from "optlab";
    const result: Result = await (await open("descent", { start: [1, 2], preset: "saddle" })).finish();
    export const seen = [result.message.length, result instanceof InputError && result.parameter];
    // @ts-expect-error
    await open("descent", { rat: 1 });`,
  );
  inFolder(
    join(root, "node_modules/.bin/tsc"),
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "main.ts",
  );
});

test("the export works from a sub-path and from a folder, and asks no one else for anything", async (t) => {
  inFolder(bin, "export", "out");
  write("out/CNAME", "kept");
  inFolder(bin, "export", "out");
  assert.ok(existsSync(join(folder, "out/CNAME")));
  assert.match(readFileSync(join(folder, "out/.github/workflows/pages.yml"), "utf8"), /deploy-pages/);
  assert.equal(spawnSync(bin, ["export", "."], { cwd: folder }).status, 2);
  cpSync(join(folder, "out"), join(folder, "my course"), { recursive: true });
  for (const [base, offline] of [
    [`${browser.origin}/a/b/`, false],
    [`${pathToFileURL(join(folder, "my course"))}/`, true],
  ]) {
    const page = await browser.visit(t, "about:blank", { offline });
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.goto(`${base}index.html`);
    await page.getByRole("link", { name: "Optimal transport" }).click();
    assert.ok((await resultOf(page.locator("opt-word-mover").first())).objective > 0);
    assert.deepEqual(
      requests.filter((address) => !address.startsWith(base) && !/^(blob|data):/.test(address)),
      [],
    );
  }
});

test("under Vite, in development and built, open() and the elements work", async (t) => {
  write(
    "index.html",
    '<!doctype html><link rel="icon" href="data:,"><opt-descent></opt-descent><script type="module" src="./app.js"></script>',
  );
  write(
    "app.js",
    `import "optlab/optlab.js"; import { open } from "optlab";
    Promise.all(["descent", "word-mover"].map(async (name) => (await open(name)).finish())).then((results) => (window.results = results));`,
  );
  const options = { root: folder, logLevel: "error", configFile: false };
  await build({ ...options, base: "./" });
  const server = await (
    await createServer({
      ...options,
      optimizeDeps: { entries: ["index.html"] },
      server: { host: "127.0.0.1", port: 0, watch: null },
    })
  ).listen();
  t.after(() => server.close());
  for (const address of [`${browser.origin}/app/`, server.resolvedUrls.local[0]]) {
    const page = await browser.visit(t, address);
    const [descent, words] = await (await page.waitForFunction(() => window.results)).jsonValue();
    assertClose([descent.solution, (await resultOf(page.locator("opt-descent"))).solution], [END, END], 5e-7);
    assert.ok(words.objective > 0);
    await page.close();
  }
});
