import assert from "node:assert/strict";
import { createServer } from "node:http";
import { resolve } from "node:path";
import { chromium } from "playwright-core";
import sirv from "sirv";
import { findChromium } from "../../tools/setup/chromium.mjs";
import { root } from "../../tools/shell.mjs";

const QUIET = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-first-run",
];

/** A loopback server with the site under /course/, and with any pages that a test makes up. */
export async function startServer(folders = {}) {
  const mounts = Object.entries({ "/course": "dist/site", ...folders }).map(([prefix, folder]) => [
    prefix,
    sirv(resolve(root, folder), { dev: true }),
  ]);
  const made = new Map();
  const server = createServer((request, response) => {
    const page = made.get(request.url.replace(/\?.*/, ""));
    if (page) return response.writeHead(200, { "content-type": "text/html", ...page.headers }).end(page.html);
    const [prefix, files] = mounts.find(([prefix]) => request.url.startsWith(`${prefix}/`)) ?? [];
    if (!files) return response.writeHead(request.url === "/favicon.ico" ? 204 : 404).end();
    request.url = request.url.slice(prefix.length);
    files(request, response);
  });
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  const origin = `http://127.0.0.1:${server.address().port}`;

  /** Serves `html` and gives its address. */
  function host(html, headers) {
    const path = `/page-${made.size}.html`;
    made.set(path, {
      html: `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Host</title>${html}`,
      headers,
    });
    return origin + path;
  }

  return { origin, site: `${origin}/course`, host, stop: () => server.close() };
}

/** Chromium, with such a server. */
export async function startBrowser({ webgpu = false, folders = {} } = {}) {
  const server = await startServer(folders);
  const { host } = server;
  const browser = await chromium.launch({
    executablePath: await findChromium(),
    args: [...QUIET, ...(webgpu ? ["--enable-unsafe-webgpu"] : [])],
  });

  /** A page in a context of its own. `page.faults` collects uncaught errors and console errors. */
  async function newPage(options = {}) {
    const page = await browser.newPage({ viewport: { width: 1000, height: 1000 }, ...options });
    page.setDefaultTimeout(30_000);
    page.faults = [];
    page.on("pageerror", (error) => page.faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && page.faults.push(message.text()));
    return page;
  }

  return {
    ...server,
    newPage,
    /** Opens an address for the length of a test, which fails if the page logs an error. */
    async visit(t, address, options) {
      const page = await newPage(options);
      t.after(async () => {
        await page.close();
        assert.deepEqual(page.faults, []);
      });
      await page.goto(address);
      return page;
    },
    /** A page with just this markup and the loader. */
    async embed(t, markup, options) {
      const page = await this.visit(
        t,
        host(`<script src="/course/optlab.js"></script><main><h1>Host</h1>${markup}</main>`),
        options,
      );
      return { page, widget: await settled(page.locator("[state]").first()) };
    },
    async stop() {
      await browser.close();
      server.stop();
    },
  };
}

/** Waits until a widget is at rest, and gives it back. */
export async function settled(widget) {
  await widget.evaluate((element) => element.inView || element.scrollIntoView());
  await widget.and(widget.page().locator('[state="ready"], [state="error"]')).waitFor();
  return widget;
}

export const resultOf = async (widget) => (await settled(widget)).evaluate((element) => element.result);
/** A widget can wake again between two calls, to refine a draft. */
export const stateOf = async (widget) =>
  (await settled(widget)).evaluate(async (element) => {
    while (element.state === "running") await new Promise((done) => setTimeout(done, 10));
    return element.state;
  });
export const control = (widget, name) => widget.locator(`[name="${name}"]`);
export const press = (widget, name) => widget.getByRole("button", { name, exact: true }).click();

export const handle = (widget, name) => widget.getByRole("button", { name: new RegExp(`^${name}\\b`) });
export const numbersIn = async (widget, name) =>
  (await control(await settled(widget), name).inputValue()).split(/[,;]/).map(Number);

export async function type(widget, name, text) {
  await control(widget, name).fill(text);
  return resultOf(widget);
}

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

export async function drag(handle, [dx, dy]) {
  const { mouse } = handle.page();
  await handle.scrollIntoViewIfNeeded();
  const [x, y] = await centreOf(handle);
  await mouse.move(x, y);
  await mouse.down();
  await mouse.move(x + dx, y + dy, { steps: 4 });
  await mouse.up();
}

/** A canvas's pixels, to compare. */
export const pictureOf = (widget, index = 0) =>
  widget
    .locator("canvas")
    .nth(index)
    .evaluate((canvas) => canvas.toDataURL());

/** Quick inputs count as a drag, whose draft is drawn again 120 ms after it rests. This waits for that. */
export async function finalPictureOf(widget) {
  await (await settled(widget)).evaluate(() => new Promise((done) => setTimeout(done, 150)));
  return pictureOf(await settled(widget));
}

/** Runs an experiment through the ES module, for some steps or to its end. */
export const finishIn = (page, name, params, steps) =>
  page.evaluate(
    async ([name, params, steps]) => {
      const run = await (await import("/module/index.js")).open(name, params);
      const result = await (steps ? run.step(steps) : run.finish());
      run.close();
      return result;
    },
    [name, params, steps],
  );

/** The worker's GPU is destroyed when it is next used. */
export const loseGpu = (page) =>
  page.workers()[0].evaluate(() => {
    const { createCommandEncoder } = GPUDevice.prototype;
    GPUDevice.prototype.createCommandEncoder = function () {
      this.destroy();
      return createCommandEncoder.call(this);
    };
  });

export async function resultAfter(widget, button) {
  await press(await settled(widget), button);
  return resultOf(widget);
}

/** One stroke through these points, given as shares of the pad's width and height. */
export async function stroke(widget, points) {
  const pad = widget.locator(".pad").first();
  await pad.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await pad.boundingBox();
  const { mouse } = widget.page();
  for (const [k, [across, down]] of points.entries()) {
    await mouse.move(x + across * width, y + down * height, { steps: k === 0 ? 1 : 8 });
    if (k === 0) await mouse.down();
  }
  await mouse.up();
}
