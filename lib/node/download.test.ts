import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from "vitest";
import { scratchFolder } from "../../testing/cli.ts";
import { mockHost } from "../../testing/mock-host.ts";
import { downloadFile } from "./download.ts";

const CONTENT = Buffer.from("abcdefghijklmnopqrstuvwxyz");
const sha256 = createHash("sha256").update(CONTENT).digest("hex");

beforeEach(() => void vi.stubEnv("no_proxy", "*"));
afterEach(() => void vi.unstubAllEnvs());

async function setUp(answer) {
  const host = await mockHost(onTestFinished, answer);
  const path = join(scratchFolder(onTestFinished), "file");
  const told = [];
  const onProgress = ({ stage, unit }) => unit === "items" && told.push(stage);
  const download = (options = {}) =>
    downloadFile({ url: host.address, path, sha256, bytes: CONTENT.length, firstWaitMs: 1, onProgress, ...options });
  return { ...host, path, told, download };
}

/** Sends `count` bytes from `from`, and cuts the connection once they are on the disk. */
async function sendAndCut(response, path, from, count) {
  response.writeHead(from > 0 ? 206 : 200, { "content-length": CONTENT.length - from });
  response.write(CONTENT.subarray(from, from + count));
  await vi.waitUntil(() => existsSync(`${path}.part`) && readFileSync(`${path}.part`).length >= from + count, {
    interval: 2,
    timeout: 20_000,
  });
  response.destroy();
}

it("tries again after each kind of busy answer and a dropped connection, and says so", async () => {
  const { download, path, told } = await setUp((_, response, count) => {
    const status = [408, 429, 500, 503][count - 1];
    if (status) response.writeHead(status).end();
    else if (count === 5) response.destroy();
    else response.end(CONTENT);
  });
  await download();
  expect(readFileSync(path)).toEqual(CONTENT);
  expect([told.length, told[1]]).toEqual([5, "The host answered 429. Asking for file again"]);
});

it.each([
  [502, {}, 6, "answered 502. Try again in a while"],
  [404, {}, 1, "answered 404"],
  [429, { "retry-after": "3600" }, 1, "Try again in 60 min"],
  [429, { ratelimit: '"resolvers";r=0;t=900', "retry-after": "1" }, 1, "Try again in 15 min"],
  [429, { ratelimit: '"resolvers";r=7;t=900' }, 6, "Try again in a while"],
])("gives up on %i with %j after %i requests", async (status, headers, count, message) => {
  const { download, path, requests } = await setUp((_, response) => response.writeHead(status, headers).end());
  await expect(download()).rejects.toMatchObject({ name: "UserError", message: expect.stringContaining(message) });
  expect([requests.length, readdirSync(dirname(path))]).toEqual([count, []]);
});

it("waits for as long as the host asks", async () => {
  let isReady = false;
  const { download, requests } = await setUp((_, response) => {
    if (isReady) return response.end(CONTENT);
    void sleep(500).then(() => (isReady = true));
    response.writeHead(429, { "retry-after": "1" }).end();
  });
  await download();
  expect(requests).toHaveLength(2);
});

it("goes on from where it was cut, for as long as each connection brings something", async () => {
  const { download, path, requests } = await setUp(({ headers }, response) => {
    const from = Number(/\d+/.exec(headers.range ?? "0"));
    return from < 24 ? sendAndCut(response, path, from, 3) : response.writeHead(206).end(CONTENT.subarray(from));
  });
  await download();
  expect([readFileSync(path), requests.length]).toEqual([CONTENT, 9]);
});

it("gives up on a host that ignores ranges and always cuts at one place", async () => {
  const { download, path } = await setUp((_, response) => sendAndCut(response, path, 0, 3));
  await expect(download()).rejects.toThrow("Run the command again to go on");
  expect(existsSync(path)).toBe(false);
});

it("tells at once of a host that cannot be reached", async () => {
  const { download, stop, told } = await setUp(() => {});
  stop();
  await expect(download()).rejects.toThrow("ECONNREFUSED");
  expect(told).toEqual([]);
});

it("does not keep a network's login page for a file that has no checksum", async () => {
  const { download, path } = await setUp((_, response) => response.end("<h1>Log in</h1>"));
  await expect(download({ sha256: undefined })).rejects.toThrow("wrong length");
  expect(readdirSync(dirname(path))).toEqual([]);
});
