import { once } from "node:events";
import { type Browser, chromium, type ConnectOverCDPTransport } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { WebSocket } from "undici";
import { findChromium } from "../scripts/browser.js";

/**
 * Playwright has the inspector record each page's and Worker's requests. The inspector then keeps up to 200 MB of the
 * responses in the tab's own process, as no user's browser does. This link tells it to keep none.
 */
async function linkWithoutRecording(endpoint: string): Promise<ConnectOverCDPTransport> {
  const socket = new WebSocket(endpoint);
  await once(socket, "open");
  const params = { maxTotalBufferSize: 0, maxResourceBufferSize: 0 };
  const link: ConnectOverCDPTransport = {
    send: (message: { method?: string }) =>
      socket.send(JSON.stringify(message.method === "Network.enable" ? { ...message, params } : message)),
    close: () => socket.close(),
  };
  socket.onmessage = ({ data }) => link.onmessage?.(JSON.parse(data));
  socket.onclose = () => link.onclose?.();
  return link;
}

/** A Chromium whose tabs take the memory that a user's would. `profile` is a folder for its storage. */
export async function launchChromium(profile?: string): Promise<{ browser: Browser; close(): Promise<void> }> {
  // Playwright takes a link of ours only to a browser that another has started.
  const started = await puppeteer.launch({
    executablePath: findChromium() ?? chromium.executablePath(),
    args: ["--enable-unsafe-webgpu", "--js-flags=--expose-gc", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
    userDataDir: profile,
    networkEnabled: false,
    defaultViewport: null,
  });
  const browser = await chromium.connectOverCDP(await linkWithoutRecording(started.wsEndpoint()));
  return { browser, close: () => started.close() };
}
