import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { assertClose, radialMoments } from "./close.mjs";

const CLI = "dist/module/cli.js";
const optlab = (...args) => spawnSync(process.execPath, [CLI, ...args], { encoding: "utf8", maxBuffer: 1e8 });
const run = (...args) => JSON.parse(optlab("run", ...args).stdout);

test("descent ends at the lesson's point", () => {
  const { status, steps, solution, objective } = run("descent");
  assert.deepEqual([status, steps], ["step-limit", 20]);
  assertClose(solution, [-4.725012, 3.110556], 5e-7);
  assertClose(objective, 0.000561134903374, 1e-14);
});

test("least-squares gives the closed form, even when its descent diverges", () => {
  const [calm, wild] = [run("least-squares"), run("least-squares", "--rate", "1e-4")];
  for (const { solution } of [calm, wild]) assertClose(solution, [0, 0.852214, 0, -0.092267], 5e-7);
  assert.deepEqual([calm.status, wild.status], ["step-limit", "diverged"]);
  assert.match(wild.message, /above the stability limit 6\.7292e-5/);
});

test("the sampler finds the ring", () => {
  const formula = "(sqrt(x^2+y^2)-6)^2/0.18";
  const { solution, moments } = run(
    "sampler",
    "--method",
    "langevin",
    "--formula",
    formula,
    "--particles",
    "20000",
    "--rate",
    "0.005",
    "--steps",
    "2000",
  );
  const { mean, sd } = radialMoments(solution);
  assert.equal(solution.length, 20000);
  assertClose(mean, 6.015, 0.008);
  assertClose(sd, 0.304, 0.006);
  assertClose([moments.radius.mean, moments.radius.sd], [mean, sd], 1e-6);
});

test("values may start with a minus sign, and a switch needs none", () => {
  for (const start of [["--start=-1,2"], ["--start", "-1,2"]]) {
    assertClose(
      run("descent", "--ascend", "--formula", "-x^2-y^2", ...start, "--rate", "1/4", "--steps", "1").solution,
      [-0.5, 1],
      0,
    );
  }
});

test("bad input gets a message and exit status 2", () => {
  const cases = [
    [["run", "descent", "--formula", "sin(x"], /formula, column 4: .*never closed/],
    [["run", "descent", "--formula", "z+1"], /variables are x and y/],
    [["run", "descent", "--formula", ""], /Type a formula/],
    [["run", "descent", "--formula", "(".repeat(10000)], /nested at most/],
    [["run", "descent", "--rat", "1"], /no parameter “rat”/],
    [["run", "descent", "--rate"], /missing/],
    [["run", "descent", "--rate", "1", "--rate", "2"], /twice/],
    [["run", "descent", "x^2"], /Expected an option/],
    [["run", "sampler", "--backend", "webgpu"], /not available/],
    [["run", "ascent"], /no widget “ascent”/],
    [["run", "descent", "--save", "weights"], /descent has none/],
    [["run", "mlp", "--save", "."], /It is a folder/],
    [["run", "mlp", "--half"], /goes with --save/],
    [["serve", "--port", "http"], /port/],
    [[], /optlab run NAME/],
  ];
  for (const [args, message] of cases) {
    const { status, stdout, stderr } = optlab(...args);
    assert.deepEqual([status, stdout], [2, ""], stderr);
    assert.match(stderr, message);
  }
});

test("quarto adds its filter, or says how, unless it is there", (t) => {
  const project = mkdtempSync(join(tmpdir(), "optlab-"));
  t.after(() => rmSync(project, { recursive: true }));
  for (const [settings, says] of [
    ["title: A\n", /has been added/],
    ["filters:\n  - lightbox # not optlab\noptlab-site: none\n", /add optlab to the filters/],
    ["filters:\r\n  - lightbox\r\n\r\n  - optlab\r\n", /in a page\.\n$/],
    ["filters: [optlab]\n", /in a page\.\n$/],
  ]) {
    writeFileSync(join(project, "_quarto.yml"), settings);
    assert.match(optlab("quarto", project).stdout, says);
  }
});

test("serve gives the site on loopback", async (t) => {
  const server = spawn(process.execPath, [CLI, "serve", "--port", "0"]);
  t.after(() => server.kill());
  const [address] = /http:\/\/127\.0\.0\.1:\d+\//.exec(await once(server.stdout, "data"));
  assert.match(await (await fetch(`${address}lessons/basics/`)).text(), /<opt-least-squares/);
  assert.equal((await fetch(`${address}missing`)).status, 404);
});
