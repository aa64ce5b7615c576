import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { experiments } from "../../build/site/generate.mjs";
import { assertClose } from "../node/close.mjs";
import { control, press, resultOf, settled, startBrowser, stateOf, type } from "./harness.mjs";

const browser = await startBrowser();
after(() => browser.stop());

const download = async (page, act) =>
  readFileSync(await (await Promise.all([page.waitForEvent("download"), act()]))[0].path(), "utf8");

test("the gallery's HTML and iframe give the widget that was set up, with the controls that were picked", async (t) => {
  const page = await browser.visit(t, `${browser.site}/widgets/linear-program/`);
  const widget = await settled(page.locator("#widget"));
  await type(widget, "model", 'max x + 2y  # "<&>"\nx + y <= 3');
  await page.getByRole("button", { name: "None" }).click();
  await page.locator("form").getByLabel("model", { exact: true }).check();
  await settled(widget);
  for (const kind of ["HTML", "Iframe"]) {
    await page.locator("form").getByLabel(kind).check();
    const host = await browser.visit(t, browser.host(await page.locator("form textarea").inputValue()));
    const copy = (kind === "HTML" ? host : host.frameLocator("iframe")).locator("opt-linear-program");
    assertClose((await resultOf(copy)).solution, [0, 3], 0);
    assert.deepEqual([await control(copy, "model").count(), await control(copy, "preset").count()], [1, 0]);
    assert.match(await download(host, () => press(copy, "Save CSV")), /\by,3\b/);
  }
});

test("in a bare sandbox every widget works, and offers its link and its numbers as text", async (t) => {
  const page = await browser.newPage();
  t.after(() => page.close());
  for (const { name } of experiments) {
    await page.goto(
      browser.host(
        `<iframe sandbox="allow-scripts" width="800" height="900" src="/course/embed/?widget=${name}"></iframe>`,
      ),
    );
    const widget = page.frameLocator("iframe").locator(`opt-${name}[state=ready]`);
    await press(widget, "Save CSV");
    await widget.getByText("CSV: select it and copy").waitFor();
    assert.match(await widget.locator(".offered textarea").inputValue(), /,.*\n/, name);
  }
  const widget = page.frameLocator("iframe").locator("[state]");
  await press(widget, "Copy link");
  await widget.getByText("Link: select it and copy").waitFor();
});

test("every widget works on one page, over plain http, under a strict policy and hostile styles", async (t) => {
  const page = await browser.visit(t, "about:blank");
  const css =
    "* { font-size: 40px !important; line-height: 0 !important; letter-spacing: 9px !important; text-transform: uppercase !important; white-space: nowrap !important; box-sizing: content-box !important } div, button, canvas { display: none !important }";
  const body = `<!doctype html><link rel="stylesheet" href="/host.css"><script src="/optlab.js"></script>${experiments.map(({ name }) => `<opt-${name}></opt-${name}>`).join("")}`;
  const headers = {
    "content-security-policy":
      "default-src 'none'; style-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:",
  };
  await page.route("http://course.test/**", (route) => {
    const { pathname } = new URL(route.request().url());
    return route.fulfill(
      pathname === "/"
        ? { body, headers, contentType: "text/html" }
        : pathname === "/host.css"
          ? { body: css, contentType: "text/css" }
          : { path: `dist/site${pathname}` },
    );
  });
  await page.goto("http://course.test/");
  assert.equal(await page.evaluate(() => isSecureContext), false);
  for (const { name } of experiments) assert.equal(await stateOf(page.locator(`opt-${name}`)), "ready", name);
  const widget = await settled(page.locator("opt-descent"));
  const { widget: plain } = await browser.embed(t, "<opt-descent></opt-descent>");
  assert.deepEqual(
    ...(await Promise.all(
      [widget, plain].map(async (each) => (await each.locator(".widget").boundingBox()).height),
    )),
  );
  await press(widget, "Copy link");
  await widget.getByText("Link: select it and copy").waitFor();
});

test("a practice sheet is made, answered, handed in and marked", async (t) => {
  const maker = await browser.visit(t, `${browser.site}/teaching/`);
  await maker.getByLabel("Title").fill("Week <b>11</b>");
  await maker.locator("summary", { hasText: "A practical guide" }).click();
  for (const label of ["One proximal step", "One Gauss–Newton step"]) await maker.getByLabel(label).check();

  const sheet = await browser.visit(t, await maker.getByLabel("For students").inputValue());
  assert.equal(await sheet.locator("h1").innerText(), "Week <b>11</b>");
  async function numbersFor(student) {
    await sheet.getByLabel("Your identifier").fill(student);
    await press(sheet, "Show my numbers");
    await sheet.getByText(`are for ${student}.`).waitFor();
    return Object.fromEntries(
      await sheet
        .locator("span[data-number]")
        .evaluateAll((slots) => slots.map((slot) => [slot.dataset.number, Number(slot.textContent)])),
    );
  }
  const [other, same, own] = [await numbersFor("s1"), await numbersFor("=S 42"), await numbersFor("=s42")];
  assert.deepEqual(same, own);
  assert.notDeepEqual(other, own);
  assert.equal(await sheet.locator(".solution").count(), 0);
  const { c, l, u, v } = own;
  for (const [k, answer] of [c / 5 - l / 10, c - l / 2, `(${u} + 2*${v} - 3)/5`, 99].entries())
    await sheet.locator("optlab-exercise input").nth(k).fill(String(answer));
  const file = await download(sheet, () => press(sheet, "Save my answers to hand in"));

  const marking = await browser.visit(t, await maker.getByLabel("For you").inputValue());
  const files = {
    own: file,
    copied: file.replace("=s42", "s1"),
    cut: file.slice(0, 50),
    elsewhere: file.replace("Week", "Day"),
  };
  const upload = ([name, text]) => ({ name, mimeType: "application/json", buffer: Buffer.from(text) });
  await marking.locator("input[type=file]").setInputFiles(Object.entries(files).map(upload));
  await marking.getByText("another sheet").waitFor();
  const [, ...rows] = (await download(marking, () => press(marking, "Save the marks as CSV")))
    .trim()
    .split("\n");
  assert.equal(rows[0], "'=s42,3,2,1,own,");
  [/not this identifier's/, /damaged/, /another sheet/].forEach((note, k) => assert.match(rows[k + 1], note));

  await sheet.reload();
  await sheet.locator("input[type=file]").setInputFiles(upload(["own", file]));
  await sheet.waitForFunction(() => document.querySelectorAll("optlab-exercise input")[3].value === "99");

  const last = sheet.locator("optlab-exercise input").last();
  await last.fill("7");
  await sheet.getByLabel("Your identifier").fill("s1");
  await press(sheet, "Show my numbers"); // Playwright answers no to the question
  assert.deepEqual([await last.inputValue(), await sheet.locator("#whose").innerText()], ["7", "=s42"]);
  sheet.once("dialog", (dialog) => dialog.accept());
  await numbersFor("s1");
  assert.equal(await last.inputValue(), "");
});

test("a sheet and answers in format 1 keep their meaning, and every exercise can go on a sheet", async (t) => {
  const marking = await browser.visit(
    t,
    `${browser.site}/teaching/marking/#sheet=1&title=A&exercises=basics.line-fit`,
  );
  await marking.locator("input[type=file]").setInputFiles("tests/browser/answers-1.json");
  await marking.getByText("answers-1.json").waitFor();
  assert.deepEqual(await marking.locator("td").allInnerTexts(), ["s1", "3", "3", "answers-1.json", ""]);

  const ids = await marking.evaluate(() => Object.keys(window.optlabExercises));
  const sheet = await browser.visit(t, `${browser.site}/teaching/sheet/#sheet=1&title=A&exercises=${ids}`);
  await sheet.getByLabel("Your identifier").fill("s1");
  await press(sheet, "Show my numbers");
  await sheet.getByText("are for s1").waitFor();
  assert.equal(await sheet.locator("#exercises > .exercise").count(), ids.length);
});
