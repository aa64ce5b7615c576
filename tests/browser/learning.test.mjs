import assert from "node:assert/strict";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertClose } from "../node/close.mjs";
import {
  control,
  pictureOf,
  press,
  resultAfter,
  resultOf,
  settled,
  startBrowser,
  stateOf,
  stroke,
  type,
} from "./harness.mjs";

const browser = await startBrowser();
after(() => browser.stop());

const open = (t, name, attributes = "") => browser.embed(t, `<opt-${name} ${attributes}></opt-${name}>`);

test("mlp plays, pauses, goes on and resets, and fits a drawn line", async (t) => {
  const { widget } = await open(t, "mlp");
  const whole = await resultAfter(widget, "Go to the end");
  assert.equal((await resultAfter(widget, "Reset to the start")).steps, 0);
  await press(widget, "Play");
  await widget.evaluate(
    (element) =>
      new Promise((done) =>
        element.addEventListener("opt-result", ({ detail }) => detail.steps > 3 && done()),
      ),
  );
  await press(widget, "Pause");
  const { steps } = await resultOf(widget);
  assert.ok(steps > 3 && steps < 2000);
  assert.equal((await resultAfter(widget, "Go to the end")).objective, whole.objective);

  await stroke(widget, [
    [0.2, 0.7],
    [0.8, 0.3],
  ]);
  const { curve, objective } = await resultOf(widget);
  assert.ok(objective < 1e-3);
  const [left, middle, right] = [0.35, 0.5, 0.65].map(
    (share) => curve.y[Math.round(share * (curve.y.length - 1))],
  );
  assert.ok(left < right - 0.3);
  assertClose(middle, (left + right) / 2, 0.03);
});

test("weights are saved and loaded, and a wrong file is explained", async (t) => {
  const { page, widget } = await open(t, "mlp", 'steps="200"');
  const { objective } = await resultAfter(widget, "Go to the end");
  const [download] = await Promise.all([page.waitForEvent("download"), press(widget, "Save weights")]);
  assert.equal(download.suggestedFilename(), "mlp.safetensors");
  await resultAfter(widget, "Reset to the start");
  await widget.getByLabel("Load weights").setInputFiles(await download.path());
  await widget.getByText("loaded from a file").waitFor();
  assert.equal((await resultOf(widget)).objective, objective);
  await widget.getByLabel("Load weights").setInputFiles("lessons/data/weights/cnn.safetensors");
  await widget.getByText("They are for cnn, not for mlp").waitFor();
});

test("cnn reads a small 7 in a corner, and downloads no digits unasked", async (t) => {
  const { widget } = await open(t, "cnn", 'preset="trained"');
  assert.equal((await resultOf(widget)).reading.digit, 3);
  const before = await pictureOf(widget, 2);
  await stroke(widget, [
    [0.72, 0.55],
    [0.92, 0.55],
    [0.8, 0.93],
  ]);
  const { reading, downloaded } = await resultOf(widget);
  assert.deepEqual([reading.digit, downloaded], [7, 0]);
  assert.notEqual(await pictureOf(widget, 2), before);
  assert.ok((await resultAfter(widget, "Test on 10,000 digits")).accuracy > 0.98);
});

test("cnn trains before the last piece comes, and a failed piece can be retried", async (t) => {
  const { page, widget } = await open(t, "cnn", 'epochs="0.1"');
  await page.route("**/data/mnist/1.js", (route) => route.abort());
  await press(widget, "Go to the end");
  assert.equal(await stateOf(widget), "error");
  assert.match(await widget.getByRole("alert").innerText(), /Could not load .*mnist/);
  assert.ok((await widget.evaluate(({ result }) => result.steps)) > 0);
  await page.unrouteAll();
  page.faults.length = 0;
  const { steps, accuracy } = await resultAfter(widget, "Try again");
  assert.equal(steps, 46);
  assert.ok(accuracy > 0.7);
});

test("recommender steps through the toy, and opens a file", async (t) => {
  const { widget } = await open(t, "recommender");
  await resultAfter(widget, "Go to the end");
  assert.match(await widget.locator("table").innerText(), /user 1\s+5\.0 \(5\)\s+4\.0 \(4\)/);
  assert.ok((await type(widget, "factors", "1")).objective > 1);
  const buffer = Buffer.from("userId,movieId,rating\r\n7,<b>x</b>,4\r\n8,<b>x</b>,2\r\n");
  await widget
    .getByLabel("Open u.data or ratings.csv")
    .setInputFiles({ name: "ratings.csv", mimeType: "text/csv", buffer });
  await widget.getByRole("columnheader", { name: "<b>x</b>" }).waitFor();
  assert.equal((await resultOf(widget)).ratings, 2);
});

test("recommender trains on MovieLens from a folder, and recommends to a newcomer", async (t) => {
  const page = await browser.visit(
    t,
    pathToFileURL(resolve("dist/site/lessons/matrix-factorization/index.html")).href,
  );
  const widget = page.locator("#factorization-films");
  const { testError, baselines } = await resultAfter(widget, "Go to the end");
  assert.ok(testError < baselines.biases);
  for (const [film, stars] of [
    ["A New Hope", "5"],
    ["The Empire Strikes Back", "5"],
    ["Forrest Gump", "1"],
  ])
    await (await settled(widget)).getByLabel(film).selectOption(stars);
  assert.match((await resultOf(widget)).yours[0].title, /Return of the Jedi/);
  await widget.getByText("GroupLens").waitFor();
});

test("score-field's particles gather on a drawn stroke", async (t) => {
  const { widget } = await open(t, "score-field", 'steps="600"');
  await stroke(widget, [
    [0.25, 0.25],
    [0.75, 0.25],
  ]);
  const { solution } = await resultOf(widget);
  assertClose(solution.reduce((sum, [, y]) => sum + y, 0) / solution.length, 2, 0.15);
  await control(widget, "annealed").check();
  assert.equal((await resultOf(widget)).moves, 400);
});

test("digit-generator says that it was trained beforehand, and samples on a press", async (t) => {
  const { widget } = await open(
    t,
    "digit-generator",
    'preset="trained" particles="20" moves="400" step="5e-3"',
  );
  const [before, noise] = [await resultOf(widget), await pictureOf(widget)];
  assert.deepEqual([before.moves, before.medianDistance > 7], [0, true]);
  const { medianDistance, message } = await resultAfter(widget, "Play");
  assert.ok(medianDistance < 2.8);
  assert.match(message, /trained beforehand/);
  assert.notEqual(await pictureOf(widget), noise);
});
