import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, beforeEach, test } from "node:test";
import { ensureMicromamba } from "../../tools/setup/micromamba.mjs";
import { TaskError, digest } from "../../tools/shell.mjs";

const PROGRAM = "#!/bin/sh\necho stand-in\n";
const scratch = () => mkdtempSync(join(tmpdir(), "optlab-"));

let requests = 0;
const server = createServer(({ url }, response) => {
  requests++;
  if (url.startsWith("/missing")) response.writeHead(404).end();
  else if (url.startsWith("/dropped")) response.destroy();
  else
    response.end(
      url.endsWith(".sha256") ? `${digest(PROGRAM)}\n` : PROGRAM + (url.startsWith("/altered") ? "#" : ""),
    );
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
const release = (name) => `http://127.0.0.1:${server.address().port}/${name}`;
after(() => server.close());
beforeEach(() => {
  process.env.PATH = scratch();
  requests = 0;
});

test("the one on PATH is used", async () => {
  const path = join(process.env.PATH, "micromamba");
  writeFileSync(path, PROGRAM);
  assert.equal(await ensureMicromamba(scratch(), release("good")), path);
  assert.equal(requests, 0);
});

test("otherwise the release is downloaded, once", async () => {
  const folder = scratch();
  assert.equal(
    execFileSync(await ensureMicromamba(folder, release("good")), { encoding: "utf8" }),
    "stand-in\n",
  );
  await ensureMicromamba(folder, release("good"));
  assert.equal(requests, 2);
});

for (const [name, reason] of [
  ["altered", /wrong checksum/],
  ["missing", /HTTP 404/],
  ["dropped", /fetch failed/],
]) {
  test(`a download that is ${name} leaves nothing, and one line says what to install`, async () => {
    const folder = scratch();
    const error = await ensureMicromamba(folder, release(name)).catch((error) => error);
    assert.ok(error instanceof TaskError);
    assert.match(error.message, reason);
    assert.match(error.message, /^[^\n]*install micromamba[^\n]*$/);
    assert.deepEqual(readdirSync(folder), []);
  });
}
