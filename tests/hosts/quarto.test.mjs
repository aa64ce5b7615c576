// Renders a small course with real Quarto, and uses it in Chromium.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { experiments } from "../../build/site/generate.mjs";
import {
  centreOf,
  control,
  drag,
  handle,
  press,
  resultOf,
  settled,
  startBrowser,
  stateOf,
} from "../browser/harness.mjs";
import { assertClose } from "../node/close.mjs";

const folder = mkdtempSync(join(tmpdir(), "optlab quarto "));
const [site, single] = ["site", "single"].map((name) => join(folder, name));
const SHORT = '{{< optlab descent formula="x^2 + y^2" start=4,-8 rate=0.25 steps=1 >}}';
const BLOCK =
  '```{.optlab widget="linear-program"}\n#| controls: model\nmax 3a + 5b  # "$" & <b>\n\na + b <= 4\n```';
const page = (header, body) => `---\ntitle: Notes\n${header}\n---\n\n${body}\n`;
const quarto = (cwd, ...args) => execFileSync("quarto", ["render", ...args], { cwd, stdio: "pipe" });

function project(path, files) {
  mkdirSync(path, { recursive: true });
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(join(path, name, ".."), { recursive: true });
    writeFileSync(join(path, name), text);
  }
  execFileSync(process.execPath, ["dist/module/cli.js", "quarto", path]);
}

mkdirSync(join(site, "_site"), { recursive: true });
const browser = await startBrowser({ folders: { "/notes/term": join(site, "_site") } });
after(async () => {
  await browser.stop();
  rmSync(folder, { recursive: true });
});
const visit = (t, path, options) => browser.visit(t, `${browser.origin}/notes/term/${path}`, options);

/** What the gallery writes for a widget with these attributes. */
async function fromGallery(name, attributes) {
  const gallery = await browser.newPage();
  await gallery.goto(`${browser.site}/widgets/${name}/`);
  const widget = await settled(gallery.locator("#widget"));
  await widget.evaluate(
    (element, given) => Object.entries(given).forEach((pair) => element.setAttribute(...pair)),
    attributes,
  );
  const { solution } = await resultOf(widget);
  await gallery.getByLabel("Quarto").check();
  const code = await gallery.locator("form textarea").inputValue();
  await gallery.close();
  return { name, code, solution };
}

const copied = [
  await fromGallery("descent", { formula: "|x - 1|^3 + (y+2)^2/2", start: "-1,2" }),
  await fromGallery("workbench", { model: "y ~ a*t  # {{< meta title >}}", table: '"t"\ty\n1\t2\n2\t4.5\n' }),
  await fromGallery("linear-program", { model: "max 2x\nx <= 3" }),
];

project(site, {
  "_quarto.yml":
    "project:\n  type: website\nwebsite:\n  navbar:\n    left: [index.qmd]\nformat:\n  html:\n    theme: { light: default, dark: dark.scss }\n",
  "dark.scss": "/*-- scss:defaults --*/\n$body-bg: #222;\n$body-color: #eee;\n",
  "index.qmd": page("", `::: panel-tabset\n## Words\nFirst.\n\n## Figure\n${SHORT}\n:::\n\n${BLOCK}`),
  "week/all.qmd": page("", experiments.map(({ name }) => `{{< optlab ${name} >}}`).join("\n\n")),
  "copied.qmd": page("", copied.map(({ code }) => code).join("\n\n")),
  "slides.qmd": page(
    "format: revealjs\nhtml-math-method: plain",
    '## One\n\n{{< optlab descent controls="formula" >}}\n\n## Two\n\nThe end.',
  ),
});
quarto(site);

test("a website under a sub-path: tabs, blocks, the dark theme, and only the scripts that it uses", async (t) => {
  const tab = await visit(t, "index.html");
  assertClose((await resultOf(tab.locator("opt-linear-program"))).solution, [0, 4], 0);
  assert.match(await control(tab.locator("opt-linear-program"), "model").inputValue(), /"\$" & <b>\n\na/);
  await tab.getByRole("tab", { name: "Figure" }).click();
  assertClose((await resultOf(tab.locator("opt-descent"))).solution, [2, -4], 0);
  await tab.locator("opt-descent .widget.light").waitFor();
  await tab.locator(".quarto-color-scheme-toggle").click();
  await tab.locator("opt-descent .widget.dark").waitFor();
  assert.deepEqual([...new Set((await tab.content()).match(/\w+(?=-module-)/g))].sort(), [
    "linear",
    "smooth",
  ]);
});

test("every widget works in Quarto, with its data", async (t) => {
  const tab = await visit(t, "week/all.html");
  for (const { name } of experiments) assert.equal(await stateOf(tab.locator(`opt-${name}`)), "ready", name);
  const cnn = await settled(tab.locator("opt-cnn"));
  await press(cnn, "One step");
  assert.equal((await resultOf(cnn)).steps, 1);
});

test("the gallery's Quarto code gives the widget that was set up", async (t) => {
  const tab = await visit(t, "copied.html");
  for (const { name, solution } of copied)
    assert.deepEqual((await resultOf(tab.locator(`opt-${name}`))).solution, solution, name);
});

test("on scaled slides, a drag lands on the pointer, keys do not turn the slide, and a link works", async (t) => {
  const tab = await visit(t, "slides.html#/one", { viewport: { width: 800, height: 600 } });
  await tab.waitForFunction(() => window.Reveal?.isReady() && window.Reveal.getScale() < 0.8);
  const widget = await settled(tab.locator("opt-descent"));
  const start = handle(widget, "Start");
  const [x, y] = await centreOf(start);
  await drag(start, [60, 40]);
  await settled(widget);
  assertClose(await centreOf(start), [x + 60, y + 40], 2);
  await start.press("ArrowRight");
  await control(widget, "formula").fill("");
  await control(widget, "formula").pressSequentially("sin(x) + cos(y)");
  const { solution } = await resultOf(widget);
  assert.equal(await tab.evaluate(() => window.Reveal.getIndices().h), 1);
  await widget.getByRole("button", { name: "Copy link" }).dispatchEvent("click");
  const linked = await browser.visit(t, await widget.locator(".offered textarea").inputValue());
  assert.deepEqual((await resultOf(linked.locator("opt-descent"))).solution, solution);
});

test("a self-contained page works from a file with no network, and says how to supply MNIST", async (t) => {
  const header = "embed-resources: true\nfilters: [optlab]";
  project(single, {
    "none.qmd": page(header, "Words."),
    "one.qmd": page(header, SHORT),
    "data.qmd": page(header, "{{< optlab word-mover >}}\n\n{{< optlab cnn >}}"),
  });
  const alone = join(folder, "alone");
  for (const name of ["none", "one", "data"]) {
    quarto(single, `${name}.qmd`);
    cpSync(join(single, `${name}.html`), join(alone, `${name}.html`));
  }
  assert.ok(statSync(join(alone, "one.html")).size - statSync(join(alone, "none.html")).size < 1e6);
  const address = (name) => pathToFileURL(join(alone, name)).href;
  assertClose(
    (await resultOf((await browser.visit(t, address("one.html"), { offline: true })).locator("opt-descent")))
      .solution,
    [2, -4],
    0,
  );

  const tab = await browser.newPage({ offline: true });
  await tab.goto(address("data.html"));
  assert.equal(await stateOf(tab.locator("opt-word-mover")), "ready");
  const cnn = await settled(tab.locator("opt-cnn"));
  await press(cnn, "One step");
  await cnn.getByText("put its data folder beside this page").waitFor();
  cpSync("dist/site/data", join(alone, "data"), { recursive: true });
  await press(cnn, "Try again");
  assert.equal((await resultOf(cnn)).steps, 1);
  await tab.close();
});

test("in a PDF a link stands in, and a wrong name stops the render", async (t) => {
  const print = join(folder, "print");
  project(print, {
    "a.qmd": page(`optlab-site: ${browser.site}\nfilters: [optlab]`, `${SHORT}\n\n${BLOCK}`),
    "b.qmd": page("", SHORT),
    "bad.qmd": page("", "{{< optlab descent rat=1 >}}"),
  });
  quarto(print, "a.qmd", "--to", "typst");
  const links = [...readFileSync(join(print, "a.pdf"), "latin1").matchAll(/\/URI ?\((.*?)\)/g)].map(
    ([, link]) => link,
  );
  const solutions = [];
  for (const link of new Set(links))
    solutions.push((await resultOf((await browser.visit(t, link)).locator("[state]"))).solution);
  assertClose(solutions, [2, -4, 0, 4], 0);
  quarto(print, "b.qmd", "--to", "latex");
  assert.match(readFileSync(join(print, "b.tex"), "utf8"), /\\href\{b\.html\}\{Interactive figure/);
  const { status, stderr } = spawnSync("quarto", ["render", "bad.qmd"], { cwd: print, encoding: "utf8" });
  assert.ok(status !== 0 && !readdirSync(print).includes("bad.html"));
  assert.match(stderr, /no parameter “rat”/);
});
