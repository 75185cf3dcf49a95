import { largestDifference } from "../testing/numbers.ts";
import { expect } from "@playwright/test";
import { watchGpu } from "../testing/gpu-calls.ts";
import {
  analyzeInTerminal,
  button,
  expectRecovered,
  expectSameNumbers,
  field,
  head,
  link,
  notices,
  PAIR,
  settled,
  shownAnalysis,
  test,
} from "./support/page.ts";

// The adapter here is a slow one in software, so the faults use a tiny model.
const TINY = { ...PAIR, model: "tiny-t5", mask: "1.2" };

test("WebGPU gives the numbers of fp32 inputs on the real model, and WASM and the native runtime agree with it", async ({
  page,
}) => {
  const keys = { clean: "In an hour.", noisy: "In a hour.", mask: "5.2" };
  // On a slow processor, the software adapter takes over a minute to check and run this model.
  test.slow();
  await page.goto(`/?backend=webgpu${link(keys)}`);
  await expect(page.getByText("Running on WebGPU")).toBeVisible({ timeout: 180_000 });
  await settled(page, { timeout: 120_000 });
  const onGpu = await shownAnalysis(page);
  await expect(notices(page)).toHaveCount(0);
  expectSameNumbers(onGpu, await analyzeInTerminal(keys, "webgpu"));
  await page.goto(`/?backend=wasm${link(keys)}`);
  const distances = ({ errors: [error] }) =>
    [error, error.standardised].map(({ distance, robustness }) => [distance, robustness]);
  for (const other of [await shownAnalysis(page), await analyzeInTerminal(keys, "")]) {
    expect(largestDifference(distances(other), distances(onGpu))).toBeLessThan(0.02);
  }
  await expect(page.getByText("Running on WASM")).toBeVisible();
});

test("takes a real adapter unasked, reads back once an analysis, and fetches only its own runtime", async ({
  page,
  host,
}) => {
  await page.addInitScript(() =>
    Object.defineProperty(GPUAdapterInfo.prototype, "isFallbackAdapter", { get: () => false }),
  );
  await page.goto(host.url + link(TINY));
  await expectRecovered(page, TINY, "webgpu");
  await expect(page.getByText("Running on WebGPU, ready offline")).toBeVisible();

  const countCalls = await watchGpu(page.workers()[0]);
  const after = async (action: Promise<void>) => (await action, await settled(page), countCalls());
  const edits = [];
  // A token more each time, and then many.
  for (const more of [1, 2, 3, 16]) edits.push(await after(field(page, "Noisy").fill(PAIR.noisy + " a".repeat(more))));
  const toggle = await after(head(page, 2, 1).click());
  for (const calls of [...edits, toggle]) expect(calls).toMatchObject({ readBacks: 1, compilations: 0 });
  expect(new Set(edits.map(({ dispatches }) => dispatches)).size).toBe(1);
  // Only the second of two layers. They differ by the final norm, and by any matrix that the pack keeps at fp32.
  expect(toggle.dispatches / edits[0].dispatches).toBeGreaterThan(0.4);
  expect(toggle.dispatches / edits[0].dispatches).toBeLessThan(0.6);

  expect([...new Set(host.requests.filter((path) => path.startsWith("runtime/")))].sort()).toEqual([
    "runtime/ort-wasm-simd-threaded.asyncify.wasm",
    "runtime/ort.webgpu.bundle.min.mjs",
  ]);
  host.stop();
  await page.goto(`${host.url}?backend=wasm${link(TINY)}`);
  await expectRecovered(page, TINY);
  await expect(page.getByText("Running on WASM")).toBeVisible();
});

test("a decoder-only model gives the same numbers on WebGPU, and goes on from its sentences there", async ({
  page,
}) => {
  const keys = { ...TINY, model: "tiny-llama" };
  await page.goto(`/?backend=webgpu${link(keys)}`);
  await expect(page.locator("#continuations")).toHaveAttribute("aria-busy", "false");
  const [onGpu, printed] = [await shownAnalysis(page), await analyzeInTerminal(keys, "webgpu")];
  expectSameNumbers(onGpu, printed);
  expect(largestDifference(Object.values(onGpu.surprisal), Object.values(printed.surprisal))).toBeLessThan(1e-3);
  await expect(page.locator(".continuation").first()).not.toBeEmpty();
  await expect(page.getByText("Running on WebGPU")).toBeVisible();
  await expect(notices(page)).toHaveCount(0);
});

test("measures both back ends on /bench, and copies the result", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("/bench/?model=tiny-t5");
  await button(page, "Measure").click();
  await button(page, "Copy the result").click();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toMatch(
    /tiny-t5[^]*WASM: \d thread.*\n +analysis, ms: +\d[^]*WebGPU: .*\n +analysis, ms: +\d[^]*times as fast/,
  );
  await expect(page.locator("pre")).toHaveText(copied);
});

const FAULTS = {
  "fails to start": {
    script: `GPUAdapter.prototype.requestDevice = () => Promise.reject(new Error("refused on purpose"))`,
    message: "WebGPU failed",
  },
  "returns wrong numbers": {
    script: `{
      const read = GPUBuffer.prototype.getMappedRange;
      GPUBuffer.prototype.getMappedRange = function (...range) {
        const bytes = read.apply(this, range);
        if (this.usage & GPUBufferUsage.MAP_READ) new Float32Array(bytes).forEach((value, i, all) => (all[i] = value * 1.05));
        return bytes;
      };
    }`,
    message: "wrong numbers",
  },
};

for (const [name, { script, message }] of Object.entries(FAULTS)) {
  test(`falls back to WASM when WebGPU ${name}`, async ({ page, host }) => {
    host.patchWorker(script);
    await page.goto(`${host.url}?backend=webgpu${link(TINY)}`);
    await expect(notices(page)).toContainText(message);
    await expectRecovered(page, TINY);
    await expect(page.getByText("Running on WASM")).toBeVisible();
  });
}

const MID_RUN_FAULTS = {
  "the device is lost": "device.destroy()",
  "a command is refused": "device.createBuffer({ size: 4, usage: 0 })",
};

for (const [name, fault] of Object.entries(MID_RUN_FAULTS)) {
  test(`falls back to WASM when ${name} in mid-run`, async ({ page, host }) => {
    await page.goto(`${host.url}?backend=webgpu${link(TINY)}`);
    await settled(page);
    await expect(page.getByText("Running on WebGPU")).toBeVisible();
    await page.workers()[0].evaluate(`{
      GPUDevice.prototype.createCommandEncoder = new Proxy(GPUDevice.prototype.createCommandEncoder, {
        apply: (create, device, args) => (${fault}, create.apply(device, args)),
      });
    }`);
    await head(page, 2, 1).click();
    await expect(notices(page)).toContainText("WebGPU failed");
    await expectRecovered(page, { ...TINY, mask: "1.2,2.1" });
    await expect(page.getByText("Running on WASM")).toBeVisible();
  });
}
