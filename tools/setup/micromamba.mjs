import { existsSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { TaskError, digest, findOnPath, say } from "../shell.mjs";

const RELEASE = "https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0";

/** @type {Record<string, string | undefined>} */
const PLATFORMS = {
  "linux-x64": "linux-64",
  "linux-arm64": "linux-aarch64",
  "darwin-x64": "osx-64",
  "darwin-arm64": "osx-arm64",
};

/** @param {string} url */
async function download(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(300_000) });
  if (!response.ok) throw new Error(`HTTP ${String(response.status)}`);
  return Buffer.from(await response.arrayBuffer());
}

/**
 * The micromamba on PATH or, failing that, its makers' release, checked and kept in `folder`.
 * @param {string} folder
 */
export async function ensureMicromamba(folder, release = RELEASE) {
  const kept = join(folder, "micromamba");
  const found = findOnPath("micromamba") ?? (existsSync(kept) ? kept : undefined);
  if (found) return found;

  const platform = PLATFORMS[`${process.platform}-${process.arch}`];
  if (!platform) throw new TaskError("Building Optlab needs Linux or macOS; on Windows, install WSL.");
  say("downloading micromamba");
  try {
    const url = `${release}/micromamba-${platform}`;
    const [program, checksum] = await Promise.all([download(url), download(`${url}.sha256`)]);
    if (checksum.toString().trim().split(/\s/)[0] !== digest(program)) throw new Error("wrong checksum");
    await mkdir(folder, { recursive: true });
    await writeFile(`${kept}.part`, program, { mode: 0o755 });
    await rename(`${kept}.part`, kept);
    return kept;
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    throw new TaskError(
      `Could not download micromamba (${reason}): install micromamba (https://mamba.readthedocs.io), put it on PATH and try again.`,
    );
  }
}
