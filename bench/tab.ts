import { readFileSync } from "node:fs";
import type { AddressInfo, Socket } from "node:net";
import type { Browser, Page } from "@playwright/test";
import { sum } from "../lib/base/arrays.ts";
import type { ModelFolder } from "../lib/model/node/model-folder.ts";
import { serveSite } from "../lib/site/node/server.ts";
import type { Site } from "../lib/site/node/site.ts";
import { launchChromium } from "./chromium.ts";

export interface Tab {
  page: Page;
  address: string;
  /** All that the server has sent so far. */
  bytesServed(): number;
  /** The resident memory in MB of the tab's process, its Workers included, or the GPU's. `own` leaves out Chromium's shared code. Linux only. */
  memory(process?: "renderer" | "GPU" | "browser"): Promise<{ now: number; peak: number; own: number }>;
}

async function processMemory(browser: Browser, process = "renderer"): ReturnType<Tab["memory"]> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const statuses = processInfo
    .filter(({ type }) => type === process)
    .map(({ id }) => readFileSync(`/proc/${id}/status`, "utf8"));
  // The other renderers are idle spares.
  const largest = (key: string): number =>
    Math.max(...statuses.map((status) => (Number(new RegExp(`${key}:\\s+(\\d+)`).exec(status)![1]) * 1024) / 1e6));
  return { now: largest("VmRSS"), peak: largest("VmHWM"), own: largest("RssAnon") };
}

export interface TabOptions {
  hub?: string;
  /** A folder for the browser's storage. If left out, the window is a private one, which stores in memory. */
  profile?: string;
}

/** Serves the models, and gives `work` a tab of a new Chromium. */
export async function inTab<T>(
  models: ModelFolder,
  work: (tab: Tab) => Promise<T>,
  moreFiles?: Site,
  { hub, profile }: TabOptions = {},
): Promise<T> {
  const server = await serveSite({ models, host: "127.0.0.1", port: 0, moreFiles, hub });
  const sockets: Socket[] = [];
  server.on("connection", (socket) => sockets.push(socket));
  const bytesServed = (): number => sum(sockets.map(({ bytesWritten }) => bytesWritten));
  const { browser, close } = await launchChromium(profile);
  try {
    const page = await (profile ? browser.contexts()[0] : browser).newPage();
    await page.setViewportSize({ width: 1440, height: 900 });
    page.setDefaultTimeout(300_000);
    const address = `http://localhost:${(server.address() as AddressInfo).port}/`;
    return await work({ page, address, bytesServed, memory: (process) => processMemory(browser, process) });
  } finally {
    await close();
    server.close();
  }
}

export async function analysed(page: Page): Promise<void> {
  await page.locator("#results[aria-busy=false] #heads [role=img]").first().waitFor();
}
