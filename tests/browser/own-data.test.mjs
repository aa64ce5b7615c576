import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { experiments } from "../../build/site/generate.mjs";
import { assertClose } from "../node/close.mjs";
import { control, press, resultOf, settled, startBrowser, stateOf, type } from "./harness.mjs";

const browser = await startBrowser();
after(() => browser.stop());

const MARKUP = "<img src=x onerror=alert(1)>";
const TABLE = `${MARKUP};=1+1;y\n1;0;1,5\n2;1;5,5\n3;0;5,5\n4;1;9,5\n5;NA;3\n`; // y = −0.5 + 2a + 2b

const hasRows = (widget, rows) => widget.getByText(`Table: ${rows} rows`).waitFor();

async function drop(widget, name, text) {
  await widget.locator(".widget").evaluate(
    (target, [name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [name, text],
  );
}

async function saved(widget, button) {
  const [download] = await Promise.all([widget.page().waitForEvent("download"), press(widget, button)]);
  return readFileSync(await download.path(), "utf8");
}

test("a chosen table is previewed and fitted, stays text, and stays on the device", async (t) => {
  const { page, widget } = await browser.embed(t, "<opt-least-squares></opt-least-squares>");
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await widget.getByText("Use your own data").click();
  await widget
    .locator("input[type=file]")
    .setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer: Buffer.from(`\uFEFF${TABLE}`, "utf16le") });
  await hasRows(widget, 4);
  assertClose((await resultOf(widget)).solution, [-0.5, 2, 2], 1e-12);
  assert.match(await widget.locator(".own-data").innerText(), /Left out 1 row with gaps/);
  assert.equal(await widget.locator("img").count(), 0);
  assert.match(await saved(widget, "Save CSV"), /,'=1\+1\n/);

  await widget.getByRole("checkbox", { name: "=1+1" }).click();
  await hasRows(widget, 5);
  assertClose((await resultOf(widget)).solution, [2.9, 0.7], 1e-12);
  await control(widget, "preset").selectOption("taylor");
  assert.equal((await resultOf(widget)).table, undefined);
  await press(widget, "Use my table again");
  assert.deepEqual((await resultOf(widget)).table.features, [MARKUP]);
  assert.deepEqual(
    requests.filter((address) => !/^blob:|\/chunks\/[\w-]+\.js$/.test(address)),
    [],
  );

  await press(widget, "Copy link");
  assert.match(await widget.locator(".offered").innerText(), /without your table/);
  const link = await widget.locator(".offered textarea").inputValue();
  assert.doesNotMatch(link, /9,5/);
  const other = (await browser.visit(t, link)).locator("opt-least-squares");
  assert.equal(await stateOf(other), "error");
  assert.match(await other.locator(".own-data").innerText(), /does not include/);
  await drop(other, "a.csv", TABLE);
  await hasRows(other, 5);
  assertClose((await resultOf(other)).solution, [2.9, 0.7], 1e-12);
});

test("every widget that fits data draws a dropped table", async (t) => {
  const rows = Array.from(
    { length: 40 },
    (_, i) => `${1000 * i},${Math.sin(i)},${Math.cos(i) + i / 9},${i % 3 ? "yes" : "no"}\n`,
  );
  for (const { name } of experiments.filter(({ parameters }) => parameters.table)) {
    const { page, widget } = await browser.embed(t, `<opt-${name}></opt-${name}>`);
    await drop(widget, "data.csv", `${MARKUP},b,c,class\n${rows.join("")}`);
    await hasRows(widget, 40);
    assert.deepEqual([await stateOf(widget), (await resultOf(widget)).table.rows], ["ready", 40], name);
    assert.equal(await widget.locator("img").count(), 0);
    await page.close();
  }
});

test("the workbench solves what is typed, pasted or dropped, and saves it as Python", async (t) => {
  const { widget } = await browser.embed(t, "<opt-workbench></opt-workbench>");
  assertClose((await type(widget, "model", "min (a-3)^2 + b^2; a + b <= 1")).solution, [2, -1], 1e-8);
  assert.match(await widget.locator(".widget").innerText(), /A quadratic program[^]*is global/);
  await widget.getByText("The same in Python").click();
  assert.match(await saved(widget, "Save the script"), /return \(a - 3\)\*\*2 \+ b\*\*2/);
  await type(widget, "model", "v ~ c*t^2");
  assertClose((await type(widget, "table", "t\tv\n1\t4.9\n2\t19.6\n3\t44.1")).solution, [4.9], 1e-9);
  await drop(widget, "m.lp", "Maximize\n x\nSubject To\n 2 x <= 7\nGeneral\n x\nEnd\n");
  await widget.getByText("A mixed-integer").waitFor();
  assertClose((await resultOf(widget)).solution, [3], 0);
});

test("the chooser asks what matters, and leads to a lesson", async (t) => {
  const { page, widget } = await browser.embed(t, "<opt-chooser></opt-chooser>");
  await control(widget, "size").selectOption("large");
  assert.equal((await resultOf(widget)).method, "L-BFGS");
  await control(widget, "unknown").selectOption("matching");
  assert.deepEqual((await resultOf(widget)).asked, ["unknown", "priority"]);
  await widget.getByRole("link").click();
  assert.match(await page.locator("h1").innerText(), /Optimal transport/);
});

test("a worker that hangs can be stopped, and one that dies is replaced, with the input intact", async (t) => {
  const { page, widget } = await browser.embed(t, "<opt-workbench></opt-workbench>");
  const onNextMessage = (code) =>
    page
      .workers()
      .at(-1)
      .evaluate(`addEventListener("message", () => { ${code} }, { capture: true, once: true })`);
  await onNextMessage("for (;;);");
  await control(widget, "model").fill("min (x-4)^2");
  await press(widget, "Stop");
  assert.equal(await stateOf(widget), "error");
  await press(widget, "Try again");
  assertClose((await resultOf(widget)).solution, [4], 1e-9);

  await onNextMessage("throw new Error('dead')");
  assertClose((await type(widget, "model", "min (x-5)^2")).solution, [5], 1e-9);
  assert.equal(await stateOf(await settled(widget)), "ready");
  page.faults = page.faults.filter((fault) => !fault.includes("dead"));
});
