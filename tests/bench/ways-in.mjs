// Each widget at its defaults, from cold to a first result, through each way in.
import { execFileSync } from "node:child_process";
import { experiments } from "../../build/site/generate.mjs";
import { round } from "./page/timing.mjs";

/** Their whole runs take minutes, so these stop after one batch or epoch. */
const SHORTENED = { cnn: { epochs: 0 }, "digit-generator": { steps: 1, moves: 1 } };
/** 1.6 Mbit/s. The server does not compress, so more is sent than a real host would. */
const SLOW_NETWORK = { offline: false, latency: 150, downloadThroughput: 2e5, uploadThroughput: 1e5 };

async function timed(work) {
  const start = performance.now();
  await work();
  return round(performance.now() - start, 3);
}

async function asElement(browser, name, isThrottled) {
  const page = await browser.newPage();
  if (isThrottled) {
    const session = await page.context().newCDPSession(page);
    await session.send("Emulation.setCPUThrottlingRate", { rate: 4 }); // of the main thread; workers cannot be
    await session.send("Network.emulateNetworkConditions", SLOW_NETWORK);
  }
  const listener = `window.drawn = new Promise((done) => addEventListener("opt-result", () => done(performance.now()), true))`;
  await page.goto(
    browser.host(
      `<script>${listener}</script><script src="/course/optlab.js"></script><opt-${name}></opt-${name}>`,
    ),
  );
  const ms = await page.evaluate(() => window.drawn);
  await page.close();
  return round(ms, 3);
}

async function throughOpen(browser, name, params) {
  const page = await browser.newPage();
  await page.goto(browser.host(""));
  const ms = await timed(() =>
    page.evaluate(
      async ([name, params]) =>
        void (await (await (await import("/module/index.js")).open(name, params)).finish()),
      [name, params],
    ),
  );
  await page.close();
  return ms;
}

async function* waysIn({ browser }, name) {
  const params = SHORTENED[name] ?? {};
  const options = Object.entries(params).map(([key, value]) => `--${key}=${value}`);
  yield {
    ms_element: await asElement(browser, name, false),
    ms_element_throttled: await asElement(browser, name, true),
    ms_open: await throughOpen(browser, name, params),
    ms_command: await timed(() =>
      execFileSync(process.execPath, ["dist/module/cli.js", "run", name, ...options], { stdio: "ignore" }),
    ),
  };
}

export const workloads = Object.fromEntries(
  experiments.map(({ name }) => [`cold-${name}`, (context) => waysIn(context, name)]),
);
