import assert from "node:assert/strict";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { startBrowser } from "./harness.mjs";

const browser = await startBrowser();
after(() => browser.stop());

const idle = (exercise) => exercise.locator("optlab-exercise:not([aria-busy])").waitFor();

async function answer(exercise, ...answers) {
  for (const [i, text] of answers.entries()) await exercise.locator("input").nth(i).fill(text);
  await exercise.getByRole("button", { name: "Check" }).click();
  await idle(exercise);
  return exercise.locator("output").allInnerTexts();
}

const numberIn = async (exercise, name) =>
  Number(await exercise.locator(`span[data-number="${name}"]`).first().textContent());

test("an exercise marks numbers and formulas, and draws new ones, from a folder too", async (t) => {
  const page = await browser.visit(t, pathToFileURL(resolve("dist/site/lessons/statistics/index.html")).href);
  await page.evaluate(() => (crypto.getRandomValues = () => [7]));
  const exercise = page.locator("#tosses");
  const [h, tails] = [await numberIn(exercise, "h"), await numberIn(exercise, "t")];
  assert.deepEqual(await answer(exercise, `${h}/p - ${tails}/(1-p)`, `${h}/${h + tails}`), [
    "Right.",
    "Right.",
  ]);
  const [flipped, unreadable] = await answer(exercise, `${tails}/(1-p) - ${h}/p`, "<b>");
  assert.match(flipped, /sign/);
  assert.match(unreadable, /Column 1: “<”/);

  await exercise.getByRole("button", { name: "New numbers" }).click();
  await idle(exercise);
  const [h2, tails2] = [await numberIn(exercise, "h"), await numberIn(exercise, "t")];
  assert.notDeepEqual([h2, tails2], [h, tails]);
  assert.equal(
    await exercise.locator('mn[data-number="h"]').first().textContent(),
    String(h2),
    "screen readers get them too",
  );
  assert.equal(await numberIn(exercise, "est"), Number((h2 / (h2 + tails2)).toPrecision(4)));
  assert.deepEqual(await answer(exercise, "", (h2 / (h2 + tails2)).toPrecision(3)), [
    "Type an answer.",
    "Right.",
  ]);
});

// Every checked exercise, worked by hand from the numbers on the page.
const WORKED = {
  "basics#one-step": ({ a, b, u, v, r }) => [`2*${a}x + y`, u - r * (2 * a * u + v), v - r * (2 * b * v + u)],
  "basics#line-fit": ({ c, h }) => [(2 * h * h) / 3, c, 1 / (2 * h * h)],
  "calculus#cubic": ({ p }) => [`3x^2 - 2*${p}x`, (2 * p) / 3, 5 - (4 * p ** 3) / 27],
  "calculus#slope": ({ a, u, v }) => [
    Math.hypot(2 * u * v, u * u + 2 * a * v),
    1.2 * u * v + 0.8 * (u * u + 2 * a * v),
  ],
  "calculus#logarithm": ({ a }) => [`ln(${a}) + (x-${a})/${a} - (x-${a})^2/(2*${a}^2)`],
  "matrix-calculus#gradient": ({ a, b, c, d, u, v }) => [2 * a * u + (b + c) * v, (b + c) * u + 2 * d * v],
  "matrix-calculus#shape": ({ a, b }) => [2 * a - b, 2 * a + b],
  "statistics#waiting": ({ n, s }) => [`${n}/r - ${s}`, n / s],
  "linear-programming#bakery": ({ p, q, f, h }) => [p * (2 * f - h) + q * (h - f), q - p],
  "linear-programming#one-pivot": ({ c, u }) => [u / 2, 1 - c / 2],
  "linear-programming#two-shares": ({ a, b, t }) => [`exp(-${a}/${t})/(exp(-${a}/${t}) + exp(-${b}/${t}))`],
  "duality#bound": ({ p, q, u, w }) => [Math.max((p - 1) / 2, q - 3), u * Math.max((p - 1) / 2, q - 3) + w],
  "duality#prices": ({ p, q }) => [2 * p - q, q - p],
  "convex-models#one-row": ({ a }) => [`-${a}/(1 + exp(${a}t))`, (a * a) / 4],
  "convex-models#threshold": ({ n, c, l }) => [(c - l / 2) / n, 2 * c],
  "convex-models#two-points": ({ u, v }) => [Math.hypot(u, v), (2 * u) / (u * u + v * v)],
  "kkt#nearest": ({ a, c }) => [c / (1 + a * a), (2 * c) / (1 + a * a)],
  "kkt#pour": ({ b, c, p }) =>
    [0, 1].map((floor) => ((p + 1 + b) / 2 > c ? (p + 1 + b + c) / 3 : (p + 1 + b) / 2) - floor),
  "integer-programming#knapsack": ({ a, b, c }) => [a + b + (2 * c) / 3, b + c],
  "integer-programming#first-branch": ({ p, u }) => [(p * u) / 2, (p * (u - 1)) / 2 + 1],
  "dynamic-programming#machine": ({ p, r, g }) => [p * r * (1 + g * p), (p * r) / (1 - g * p)],
  "dynamic-programming#wait": ({ a, b, g }) => [Math.max(a, g * b), a / b],
  "convexity#gap": ({ a, b }) => [`(${a}log(${a}) + ${b}log(${b}))/2 - ${(a + b) / 2}log(${(a + b) / 2})`],
  "convexity#where": ({ c }) => [`12x² − ${2 * c}`, `sqrt(${c}/6)`],
  "gradient-descent#constants": ({ a, b }) => [2 * a + b, 2 / (2 * a + b), (2 * a + b) / (2 * a - b)],
  "gradient-descent#many-steps": ({ a, s, r, k }) => [s * (1 - 2 * a * r) ** k],
  "gradient-descent#backward-pass": ({ w, v, u, t }) =>
    [w * u - 1, v * u].map((slope) => 2 * (v * (w * u - 1) - t) * slope),
  "matrix-factorization#one-rating": ({ a, b, r }) => [r - a - 2 * b, a + 0.1 * (r - a - 2 * b - 0.5 * a)],
  "matrix-factorization#newcomer": ({ a, b, l }) => [(a + 2 * b) / (5 + l), (3 * (a + 2 * b)) / (5 + l)],
  "variational-inference#kl-normals": ({ m, s }) => [
    (s * s + m * m - 1) / 2 - Math.log(s),
    (1 + m * m) / (2 * s * s) - 0.5 + Math.log(s),
  ],
  "variational-inference#too-narrow": ({ r }) => [Math.sqrt(1 - r * r), -Math.log(1 - r * r) / 2],
  "optimal-transport#on-a-line": ({ a, b, u }) => [(Math.abs(a - u) + Math.abs(a + b - u - 2)) / 10],
  "optimal-transport#two-by-two": ({ e }) => [0.5 / (1 + Math.exp(1 / e)), 1 / (1 + Math.exp(1 / e))],
  "sampling#variance": ({ s, g }) => [(s * s) / (1 - g / (2 * s * s)), 2 * s * s],
  "sampling#temperature": ({ c, s }) => [s * Math.sqrt(c / 2)],
  "sampling#pair": ({ h }) => [h * Math.sqrt(Math.log(1 + 2 / h ** 2) / 2)],
  "sampling#accept": ({ u, v, g }) => [Math.exp((g * (u * u - v * v)) / 4)],
  "score-matching#gamma": ({ a, b }) => [`${a}/x - ${b}`, a / b],
  "score-matching#two-points": ({ a, s, u }) => {
    const right = 1 / (1 + Math.exp((-2 * a * u) / s ** 2));
    return [right, (a * (2 * right - 1) - u) / s ** 2];
  },
  "momentum#by-hand": ({ s, r, b }) => [
    s * ((1 - 2 * r) ** 2 - 2 * r * b),
    s * (1 - 2 * r - 2 * r * b) * (1 - 2 * r),
  ],
  "momentum#tune": ({ root }) => [
    4 / (root + 1) ** 2,
    ((root - 1) / (root + 1)) ** 2,
    (root - 1) / (root + 1),
  ],
  "projected-stochastic-mirror#project": ({ a, b }) => [(1 + a - b) / 2, (1 - a + b) / 2],
  "projected-stochastic-mirror#multiply": ({ p, q, r }) => [`1/(1 + exp(-${r * p}) + exp(-${r * q}))`],
  "adaptive#adagrad-steps": ({ s }) => [s - 1, (s - 1) * (1 - 1 / Math.hypot(s, s - 1))],
  "adaptive#rmsprop-step": ({ rho, r }) => [r / Math.sqrt(1 - rho)],
  "practical-guide#shrink": ({ c, l }) => [c / 5 - l / 10, c - l / 2],
  "practical-guide#gauss-newton": ({ u, v }) => [(u + 2 * v - 3) / 5, (u + 2 * v - 3) / 10],
  "newton#one-newton": ({ c, s }) => [`2x - x^2/${c}`, 2 * s - (s * s) / c],
  "newton#halving": ({ a }) => [2 ** -Math.ceil(Math.log2(a)), 1 - 2 * a * 2 ** -Math.ceil(Math.log2(a))],
};

test("answers worked by hand are right, for the first numbers and for new ones", async (t) => {
  const page = await browser.visit(t, "about:blank");
  await page.addInitScript(() => (crypto.getRandomValues = () => [99]));
  for (const [place, work] of Object.entries(WORKED)) {
    const [slug, id] = place.split("#");
    if (!page.url().includes(`/${slug}/`)) await page.goto(`${browser.site}/lessons/${slug}/`);
    const exercise = page.locator(`#${id}`);
    for (const renews of [true, false]) {
      const numbers = await exercise
        .locator("span[data-number]")
        .evaluateAll((slots) =>
          slots.map((slot) => [slot.dataset.number, Number(slot.textContent.replace("−", "-"))]),
        );
      const answers = work(Object.fromEntries(numbers)).map((value) =>
        typeof value === "number" ? value.toPrecision(3) : value,
      );
      assert.deepEqual(
        await answer(exercise, ...answers),
        answers.map(() => "Right."),
        `${place}: ${answers}`,
      );
      if (renews) await exercise.getByRole("button", { name: "New numbers" }).click();
      await idle(exercise);
    }
  }
});

test("search finds a section, and previous and next follow the course", async (t) => {
  const page = await browser.visit(t, pathToFileURL(resolve("dist/site/search/index.html")).href);
  await page.getByRole("searchbox").fill("momentum rate");
  await page.getByText("show that κ becomes [formula]").waitFor();
  await page.getByRole("searchbox").fill("armijo");
  await page.getByRole("link", { name: "Making it safe" }).click();
  assert.match(page.url(), /lessons\/newton\/index\.html#section-making-it-safe$/);
  await page.locator('[rel="prev"]').click();
  assert.equal(await page.locator("h1").innerText(), "Adaptive rates");
  assert.match(await page.locator('[rel="next"]').getAttribute("href"), /newton/);
});

test("printing unfolds the proofs, and draws figures that were never scrolled to", async (t) => {
  const page = await browser.visit(t, `${browser.site}/lessons/gradient-descent/`, { colorScheme: "dark" });
  await page.getByRole("button", { name: "Print this lesson" }).evaluate((button) => {
    window.printed = new Promise(
      (resolve) =>
        (window.print = () => resolve([...document.querySelectorAll("[state]")].map(({ state }) => state))),
    );
    button.click();
  });
  assert.deepEqual(await page.evaluate(() => window.printed), Array(5).fill("ready"));
  assert.equal(await page.locator(".widget.light").count(), 5);
  const folded = () => document.querySelectorAll("details.proof:not([open])").length;
  const before = await page.evaluate(folded);
  await page.evaluate(`addEventListener("beforeprint", () => (window.foldedOnPaper = (${folded})()))`);
  await page.pdf();
  assert.equal(await page.locator("html").getAttribute("data-theme"), null);
  assert.deepEqual([await page.evaluate("foldedOnPaper"), await page.evaluate(folded)], [0, before]);
});
