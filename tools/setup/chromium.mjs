import { existsSync } from "node:fs";
import { TaskError, findOnPath, run, say } from "../shell.mjs";
import { canInstall, installFromDebian } from "./browsers.mjs";

/** $CHROMIUM, a browser on PATH, or Playwright's own copy. */
export async function findChromium() {
  const { chromium } = await import("playwright-core");
  const onPath = ["chromium", "chromium-browser", "google-chrome"].map(findOnPath);
  return [process.env.CHROMIUM, ...onPath, chromium.executablePath()].find(
    (path) => path && existsSync(path),
  );
}

export async function ensureChromium() {
  if (await findChromium()) return;
  say("installing Chromium for the browser tests");

  try {
    if (canInstall()) {
      await installFromDebian("chromium");
    } else {
      await run(process.execPath, ["node_modules/playwright-core/cli.js", "install", "chromium"], {
        output: "on-failure",
      });
    }
  } catch {
    throw new TaskError(
      "Could not install Chromium: install it and put it on PATH, or set CHROMIUM to its path.",
    );
  }
}
