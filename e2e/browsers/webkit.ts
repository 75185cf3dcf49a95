import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { expect } from "@playwright/test";
import { PATIENCE_MS, type Tab, WINDOW } from "./tab.ts";

/** The driver cannot choose a port and tell us. */
async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** WebKitGTK speaks only classic WebDriver, which Puppeteer does not, and has no headless mode. */
export async function startWebKit(): Promise<Tab> {
  const port = await freePort();
  const screen = `-screen 0 ${WINDOW.width}x${WINDOW.height + 100}x24`;
  // In a process group of its own, so that one signal ends the display, the driver and the browser.
  const driver = spawn("xvfb-run", ["-a", "-s", screen, "WebKitWebDriver", "--host=127.0.0.1", `--port=${port}`], {
    detached: true,
    stdio: ["ignore", "ignore", "pipe"],
  });
  let log = "";
  driver.stderr.on("data", (chunk) => (log += chunk));
  const stop = () => driver.exitCode === null && process.kill(-driver.pid);
  process.once("exit", stop);

  async function send(method: string, path: string, body?: object) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit, ${path}: ${value.error}. ${value.message}\n${log}`);
    return value;
  }

  await expect(() => send("GET", "/status"), "WebKitWebDriver starts").toPass({ timeout: PATIENCE_MS });
  // With no browser named, the driver starts the MiniBrowser that it was packaged with.
  const { sessionId, capabilities } = await send("POST", "/session", {
    capabilities: { alwaysMatch: { timeouts: { implicit: PATIENCE_MS } } },
  });
  const session = `/session/${sessionId}`;
  await send("POST", `${session}/window/rect`, WINDOW);

  return {
    version: capabilities.browserVersion,
    open: (url) => send("POST", `${session}/url`, { url }),
    evaluate: (script, argument) =>
      send("POST", `${session}/execute/sync`, { script: `return (${script})(arguments[0])`, args: [argument] }),
    async click(xpath) {
      const [id] = Object.values(await send("POST", `${session}/element`, { using: "xpath", value: xpath }));
      await send("POST", `${session}/element/${id}/click`, {});
    },
    screenshot: async () => Buffer.from(await send("GET", `${session}/screenshot`), "base64"),
    close: () =>
      send("DELETE", session).finally(() => {
        process.off("exit", stop);
        stop();
      }),
  };
}
