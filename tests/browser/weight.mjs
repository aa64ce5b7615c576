import { gzipSync } from "node:zlib";
import { settled } from "./harness.mjs";

/** The gzipped bytes of every script that a lesson loads until all its widgets have drawn, data apart, and its budget. */
export async function scriptBytesOf(browser, slug) {
  const page = await browser.newPage();
  const bodies = [];
  page.on(
    "response",
    (response) => /^http(?!.*\/data\/).*\.(js|wasm)$/.test(response.url()) && bodies.push(response.body()),
  );
  await page.goto(`${browser.site}/lessons/${slug}/`);
  for (const widget of await page.locator("[state]").all()) await settled(widget);
  const bytes = (await Promise.all(bodies)).reduce(
    (sum, body) => sum + gzipSync(body, { level: 9 }).length,
    0,
  );
  await page.close();
  return { bytes, budget: slug === "basics" ? 250_000 : 400_000 };
}
