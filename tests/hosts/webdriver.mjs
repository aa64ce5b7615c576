// Just enough of the WebDriver protocol to run a script in Firefox or WebKit.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as pause } from "node:timers/promises";
import { findOnPath } from "../../tools/shell.mjs";

const DRIVERS = {
  Firefox: {
    command: ["geckodriver"],
    capabilities: { "moz:firefoxOptions": { binary: findOnPath("firefox-esr"), args: ["-headless"] } },
  },
  WebKit: { command: ["xvfb-run", "-a", "WebKitWebDriver"], capabilities: {} },
};

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function drive(name) {
  const {
    command: [program, ...args],
    capabilities,
  } = DRIVERS[name];
  const port = await freePort();
  const driver = spawn(program, [...args, `--port=${port}`], {
    detached: true,
    stdio: "ignore",
    env: { ...process.env, LC_ALL: "en_US.UTF-8" },
  });
  const stop = () => process.kill(-driver.pid);
  async function send(path, body, method = "POST") {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: JSON.stringify(body),
      headers: { connection: "close", "content-type": "application/json" },
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${name}: ${value.error}: ${value.message}`);
    return value;
  }
  try {
    for (
      let waited = 0;
      waited < 300 && !(await send("/status", undefined, "GET").catch(() => false));
      waited++
    )
      await pause(100);
    const { sessionId } = await send("/session", {
      capabilities: { alwaysMatch: { ...capabilities, timeouts: { script: 120_000 } } },
    });
    const session = `/session/${sessionId}`;
    return {
      visit: (url) => send(`${session}/url`, { url }),
      evaluate: (run, ...args) =>
        send(`${session}/execute/sync`, { script: `return (${run})(...arguments)`, args }),
      close: () => send(session, undefined, "DELETE").finally(stop),
    };
  } catch (error) {
    stop();
    throw error;
  }
}
