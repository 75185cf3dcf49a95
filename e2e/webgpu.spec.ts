import { expect } from "@playwright/test";
import {
  expectRecovered,
  expectSameNumbers,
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

test("WebGPU and WASM agree on the real model", async ({ page }) => {
  const keys = { ...PAIR, mask: "5.2" };
  await page.goto(`/?backend=webgpu${link(keys)}`);
  await expect(page.getByText("Running on WebGPU")).toBeVisible();
  const onGpu = await shownAnalysis(page);
  await expect(notices(page)).toHaveCount(0);
  await page.goto(`/?backend=wasm${link(keys)}`);
  expectSameNumbers(onGpu, await shownAnalysis(page));
  await expect(page.getByText("Running on WASM")).toBeVisible();
});

test("takes a real adapter unasked", async ({ page, host }) => {
  await page.addInitScript(() =>
    Object.defineProperty(GPUAdapterInfo.prototype, "isFallbackAdapter", { get: () => false }),
  );
  await page.goto(host.url + link(TINY));
  await expectRecovered(page, TINY);
  await expect(page.getByText("Running on WebGPU")).toBeVisible();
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

test("falls back to WASM when the device is lost in mid-run", async ({ page, host }) => {
  await page.goto(`${host.url}?backend=webgpu${link(TINY)}`);
  await settled(page);
  await expect(page.getByText("Running on WebGPU")).toBeVisible();
  await page.workers()[0].evaluate(() => {
    GPUDevice.prototype.createCommandEncoder = new Proxy(GPUDevice.prototype.createCommandEncoder, {
      apply(create, device, args) {
        device.destroy();
        return create.apply(device, args);
      },
    });
  });
  await head(page, 2, 1).click();
  await expect(notices(page)).toContainText("WebGPU failed");
  await expectRecovered(page, { ...TINY, mask: "1.2,2.1" });
  await expect(page.getByText("Running on WASM")).toBeVisible();
});
