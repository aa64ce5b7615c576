import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { SiteError, generateSite } from "../../build/site/generate.mjs";

const scratch = mkdtempSync(join(tmpdir(), "optlab-"));
cpSync("dist/site", join(scratch, "site"), { recursive: true });
after(() => rmSync(scratch, { recursive: true }));

async function build(markdown) {
  const lessons = mkdtempSync(join(scratch, "lessons-"));
  writeFileSync(join(lessons, "basics.md"), markdown);
  await generateSite(lessons, join(scratch, "site"), {});
  return readFileSync(join(scratch, "site/lessons/basics/index.html"), "utf8");
}

test("things are numbered, and references find them in either direction", async () => {
  const html = await build(
    "See [#b] and [#e].\n\n::: example a\nA\n:::\n\n::: example b\nB\n:::\n\n$$\nx \\label{e}\n$$\n",
  );
  assert.match(html, /href="#b">Example 0\.2<.*href="#e">\(0\.1\)</);
});

test("every lesson quotes C++, shows Python, and has four exercises of which two are checked", () => {
  for (const slug of readdirSync("dist/site/lessons")) {
    const count = (pattern) =>
      readFileSync(`dist/site/lessons/${slug}/index.html`, "utf8").split(pattern).length - 1;
    assert.ok(count('class="source"') >= 1 && count('class="listing"') >= 1, slug);
    assert.ok(count('class="exercise"') >= 4 && count("<optlab-exercise") >= 2, slug);
    assert.deepEqual(
      [count('class="hint"'), count('class="solution"')],
      [count('class="exercise"'), count('class="exercise"')],
      slug,
    );
  }
});

test("the schedule has each lesson once", () => {
  const scheduled = readFileSync("dist/site/teaching/index.html", "utf8").match(/(?<=lessons\/)[\w-]+/g);
  assert.deepEqual(scheduled.sort(), readdirSync("dist/site/lessons").sort());
});

const FAULTS = {
  "a broken reference": ["[#nothing]", /refers to nothing/],
  "a broken link": ["[there](../nowhere/index.html)", /is broken/],
  "a broken anchor": ["[there](#nowhere)", /is broken/],
  "bad TeX": ["$\\frak{$", /KaTeX/],
  "an unclosed formula": ["It is $x + 1 here.", /Stray/],
  "an unknown block": ["::: lemma a\nA\n:::", /Stray/],
  "a repeated id": ["::: example a\nA\n:::\n\n::: theorem a\nA\n:::", /id of its own/],
  "an unknown widget": ['<opt-magic id="a"></opt-magic>', /no widget/],
  "an unknown attribute": ['<opt-descent id="a" rat="1"></opt-descent>', /no parameter/],
  "a bad formula": ['<opt-descent id="a" formula="z"></opt-descent>', /not known/],
  "an unknown control": ['<opt-descent id="a" controls="rate,speed"></opt-descent>', /no control “speed”/],
  "an exercise with an unknown number": [
    ":::: exercise a\n$@{b}$\n\n```check\na from 1..2\nask x :: {a}\n```\n::::",
    /not one of its numbers/,
  ],
  "an exercise that has no answer for some seed": [
    ":::: exercise a\n```check\na from 0..1\nb = 1/{a}\nask x :: {b}\n```\n::::",
    /b is Infinity/,
  ],
  "a listing that does not exist": ["@python missing.py = descent | solution", /no file/],
  "a number that the solver does not give": ["$@[-4.725013 = descent | solution.0]$", /The text says/],
};

for (const [name, [markdown, message]] of Object.entries(FAULTS)) {
  test(`${name} fails the build`, () =>
    assert.rejects(build(markdown), (error) => error instanceof SiteError && message.test(error.message)));
}
