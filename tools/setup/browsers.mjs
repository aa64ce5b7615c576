import { TaskError, findOnPath, run, say } from "../shell.mjs";

const PACKAGES = {
  "firefox-esr": "firefox-esr",
  WebKitWebDriver: "webkit2gtk-driver",
  "xvfb-run": "xvfb",
  xauth: "xauth",
};

export const canInstall = () => process.getuid?.() === 0 && findOnPath("apt-get") !== undefined;

/** @param {string[]} packages */
export async function installFromDebian(...packages) {
  const quiet = /** @type {const} */ ({ output: "on-failure", env: { DEBIAN_FRONTEND: "noninteractive" } });
  await run("apt-get", ["update"], quiet);
  await run("apt-get", ["install", "--yes", ...packages], quiet);
}

/** Firefox and WebKit, as Debian packages them. */
export async function ensureOtherBrowsers() {
  const missing = Object.entries(PACKAGES).flatMap(([program, name]) => (findOnPath(program) ? [] : [name]));
  if (missing.length === 0) return;
  if (!canInstall())
    throw new TaskError(
      `Every other check has passed. For the last, install Debian's ${missing.join(", ")}, and run: npm test -- browsers`,
    );
  say("installing Firefox and WebKit");
  await installFromDebian(...missing);
}
