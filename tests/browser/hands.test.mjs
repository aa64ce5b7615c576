// One widget of each kind, by touch alone and by keyboard alone.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { centreOf, control, handle, resultOf, settled, startBrowser } from "./harness.mjs";

const browser = await startBrowser();
after(() => browser.stop());

const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 360, height: 740 } };
const settingsOf = async (widget) => (await settled(widget)).evaluate((element) => element.settings);

async function swipe(target, [dx, dy]) {
  await target.scrollIntoViewIfNeeded();
  const [x, y] = await centreOf(target);
  const session = await target.page().context().newCDPSession(target.page());
  const touch = (type, share) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: share === undefined ? [] : [{ x: x + share * dx, y: y + share * dy }],
    });
  await touch("touchStart", 0);
  for (const share of [0.25, 0.5, 0.75, 1]) await touch("touchMove", share);
  await touch("touchEnd");
}

async function tabTo(target) {
  for (let presses = 0; presses < 80; presses++) {
    await target.page().keyboard.press("Tab");
    if (await target.evaluate((element) => element.matches(":focus"))) return;
  }
  assert.fail("Tab never reaches it");
}

for (const [name, label, parameter] of [
  ["taylor", "Point", "point"],
  ["descent", "Start", "start"],
  ["svm", "Point 1", "points"],
]) {
  test(`${name}: a finger, and the arrow keys, move its handle`, async (t) => {
    for (const options of [PHONE, {}]) {
      const { page, widget } = await browser.embed(t, `<opt-${name}></opt-${name}>`, options);
      const target = handle(widget, label).first();
      await target.scrollIntoViewIfNeeded();
      const [before] = await centreOf(target);
      if (options.hasTouch) await swipe(target, [40, 0]);
      else await tabTo(target).then(() => page.keyboard.press("Shift+ArrowRight"));
      assert.ok(parameter in (await settingsOf(widget)));
      assert.ok((await centreOf(target))[0] > before + 15);
    }
  });
}

for (const name of ["descent", "mlp", "sampler"]) {
  test(`${name}: a tap, and Enter, reset it and take a step`, async (t) => {
    for (const options of [PHONE, {}]) {
      const { page, widget } = await browser.embed(t, `<opt-${name} steps="20"></opt-${name}>`, options);
      for (const label of ["Reset to the start", "One step"]) {
        const button = (await settled(widget)).getByRole("button", { name: label, exact: true });
        await (options.hasTouch ? button.tap() : tabTo(button).then(() => page.keyboard.press("Enter")));
      }
      const position = (await settled(widget)).locator(".position");
      assert.match(
        await position.evaluate((element) => element.querySelector("input")?.value ?? element.textContent),
        /\b1\b/,
      );
    }
  });
}

test("a finger draws data, and the keyboard alone states a problem", async (t) => {
  const { widget } = await browser.embed(t, '<opt-mlp steps="5"></opt-mlp>', PHONE);
  await swipe(widget.locator(".sketch"), [60, 60]);
  assert.ok((await settingsOf(widget)).points.split(";").length > 2);

  const { page, widget: bench } = await browser.embed(t, "<opt-workbench></opt-workbench>");
  await tabTo(control(bench, "model"));
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("max 2x; x <= 4");
  assert.equal((await resultOf(bench)).objective, 8);
});
