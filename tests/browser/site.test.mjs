import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { after, test } from "node:test";
import { settled, startBrowser, stateOf } from "./harness.mjs";
import { scriptBytesOf } from "./weight.mjs";

const browser = await startBrowser();
after(() => browser.stop());

const axe = readFileSync("node_modules/axe-core/axe.min.js", "utf8");
const pages = readdirSync("dist/site", { recursive: true }).filter(
  (path) => path.endsWith(".html") && !path.startsWith("embed"),
);

for (const path of pages) {
  test(`${path} works, fits and has no axe violation`, async (t) => {
    for (const [colorScheme, width] of [
      ["light", 1200],
      ["dark", 360],
    ]) {
      const page = await browser.visit(t, `${browser.site}/${path}`, {
        colorScheme,
        viewport: { width, height: 800 },
      });
      for (const widget of await page.locator("[state]").all()) {
        assert.equal(await stateOf(widget), "ready");
        assert.equal(await widget.locator(`.widget.${colorScheme}`).count(), 1);
      }
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
      const foreign = await page.evaluate(() =>
        performance
          .getEntriesByType("resource")
          .map(({ name }) => name)
          .filter((name) => !name.startsWith(location.origin)),
      );
      assert.deepEqual(foreign, []);
      await page.evaluate(axe);
      // Typeset mathematics is thousands of spans in the text's own colour, and would take most of the time.
      const { violations } = await page.evaluate(() =>
        window.axe.run({ exclude: [".katex-html"] }, { resultTypes: ["violations"] }),
      );
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`),
        [],
      );
      await page.close();
    }
  });
}

test("each lesson's scripts and wasm are within their budget", async () => {
  for (const slug of readdirSync("dist/site/lessons")) {
    const { bytes, budget } = await scriptBytesOf(browser, slug);
    assert.ok(bytes > 100_000 && bytes <= budget, `${slug}: ${bytes}`);
  }
});

test("the theme switch reaches the widgets, and is remembered", async (t) => {
  const page = await browser.visit(t, `${browser.site}/`);
  await settled(page.locator("opt-descent"));
  await page.locator(".theme-switch").click();
  await page.locator("opt-descent .widget.dark").waitFor();
  await page.reload();
  await page.locator("opt-descent .widget.dark").waitFor();
});

test("a lesson reads without JavaScript", async (t) => {
  const page = await browser.visit(t, `${browser.site}/lessons/basics/`, { javaScriptEnabled: false });
  assert.match(await page.locator("#sine").innerText(), /0\.852214/);
  assert.match(await page.locator("#surface").innerText(), /needs JavaScript/);
});
