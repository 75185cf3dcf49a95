import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { errata, scratchFolder, startErrata } from "../../testing/cli.ts";
import { addressOf } from "../../testing/serve.ts";

const server = startErrata(["serve", "--port", "0", "--no-variants"]);
let address: URL;
beforeAll(async () => {
  address = new URL(await addressOf(server));
});
afterAll(() => server.kill());

/** Sends the path as it is, where `fetch` would tidy it. */
const statusOf = (path) =>
  new Promise((resolve) =>
    get({ host: "127.0.0.1", port: address.port, path }, (response) => resolve(response.resume().statusCode)),
  );

it("serves the site with the headers that threads need", async () => {
  const response = await fetch(new URL("/corpus?embed=1", address));
  expect(response.url).toBe(`${address}corpus/?embed=1`);
  expect(response.headers.get("cross-origin-opener-policy")).toBe("same-origin");
  expect(response.headers.get("cross-origin-embedder-policy")).toBe("require-corp");
  expect(await response.text()).not.toContain("__errata_base__");
});

it("compresses the runtime and the pack", async () => {
  const { layers } = await (await fetch(new URL("/models/packs/t5-small/int8.json", address))).json();
  for (const [path, share] of [
    ["/runtime/ort-wasm-simd-threaded.wasm", 1 / 3],
    [`/models/files/${layers[0].sha256}.bin`, 0.92],
  ] as const) {
    const response = await fetch(new URL(path, address));
    const { byteLength } = await response.arrayBuffer();
    expect(response.headers.get("content-encoding")).toBe("gzip");
    expect(Number(response.headers.get("content-length"))).toBeLessThan(share * byteLength);
  }
});

it("serves nothing outside its files", async () => {
  expect(await statusOf("/models/index.json")).toBe(200);
  const paths = [
    "/../package.json",
    "/models/../../package.json",
    "/runtime/..%2fpackage.json",
    "/models/packs/",
    "/%",
    "//corpus",
  ];
  expect(await Promise.all(paths.map(statusOf))).toEqual(paths.map(() => 404));
});

it("ends at Ctrl-C", async () => {
  const other = startErrata(["serve", "--port", "0", "--no-variants"]);
  await addressOf(other);
  other.kill("SIGINT");
  expect(await once(other, "exit")).toEqual([130, null]);
});

it("says when its port is taken", async () => {
  expect(await errata(["serve", "--port", address.port])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`Port ${address.port} is taken`),
  });
});

it("exports again over an export, but not over other files or to a base that needs escaping", async () => {
  const folder = scratchFolder(onTestFinished);
  const site = join(folder, "site");
  expect((await errata(["export", site])).status).toBe(0);
  const exported = () =>
    JSON.parse(readFileSync(join(site, "models", "index.json"), "utf8")).models.map(({ id }) => id);
  expect(exported()).toEqual(expect.arrayContaining(["t5-small", "t5-small~clean", "t5-small~noise-prep"]));
  writeFileSync(join(site, "CNAME"), "example.org");
  expect((await errata(["export", site, "--base", "lab/", "--no-variants"])).stdout).toContain("Host it at /lab/");
  expect(exported()).toEqual(["t5-small"]);
  expect(readdirSync(site)).toEqual(expect.arrayContaining(["CNAME", ".nojekyll", "index.html"]));

  mkdirSync(join(folder, "thesis"));
  expect((await errata(["export", folder])).stderr).toContain("neither an empty folder nor an earlier export");
  expect((await errata(["export", site, "--base", '/a"b'])).stderr).toContain("not a base path");
});
