import { request } from "node:http";
import { json } from "node:stream/consumers";
import { beforeEach, expect, it, onTestFinished } from "vitest";
import { type ShippedHub, shippedHub } from "../../../testing/shipped-hub.ts";
import { ModelFolder } from "../../model/node/model-folder.ts";
import { serveSite } from "./server.ts";

const BUILD = "/models/builds/distilgpt2";

let hub: ShippedHub;
let port: number;
beforeEach(async () => {
  hub = await shippedHub(onTestFinished);
  const server = await serveSite({ models: new ModelFolder(), host: "127.0.0.1", port: 0 });
  onTestFinished(() => server.close().closeAllConnections());
  port = server.address().port;
});

/** `fetch` would not send a Host of our choosing. */
const send = (method, path, headers = {}) =>
  new Promise((resolve) => request({ host: "127.0.0.1", port, method, path, headers }, resolve).end());
const fromPage = (name = "localhost") => ({ host: `${name}:${port}`, origin: `http://${name}:${port}` });
const ask = async (method, path = BUILD, headers = fromPage()) => json(await send(method, path, headers));
const until = (state) => expect.poll(() => ask("GET"), { timeout: 60_000 }).toMatchObject(state);
const DOWNLOADING = { state: "building", progress: { unit: "bytes", total: 355_679_200 } };

it("builds a model once for two tabs, answers meanwhile, and then lists it", async () => {
  const release = hub.hold();
  const tabs = ["localhost", "127.0.0.1"].map((name) => ask("POST", BUILD, fromPage(name)));
  expect(await Promise.all(tabs)).toEqual([{ state: "building" }, { state: "building" }]);
  await until(DOWNLOADING);
  expect(await ask("GET", "/models/index.json")).toMatchObject({ models: [], buildsOnRequest: true });
  release();
  await until({ state: "ready" });
  const { models, available } = await ask("GET", "/models/index.json");
  expect([models.map(({ id }) => id), available.length]).toEqual([["distilgpt2"], 3]);
  expect((await ask("GET", "/models/packs/distilgpt2/int8.json")).id).toBe("distilgpt2");
  expect(await ask("POST")).toEqual({ state: "ready" });
  expect(hub.asked.filter((path) => path.includes("/revision/"))).toHaveLength(1);
});

it("starts nothing but for a POST of its own page, about a model of its table", async () => {
  const own = fromPage();
  const refused = [
    { host: own.host },
    { ...own, origin: "null" },
    { ...own, origin: "https://elsewhere.test" },
    { ...own, origin: `http://localhost:${port + 1}` },
    fromPage("elsewhere.test"),
  ];
  for (const headers of refused) {
    const response = await send("POST", BUILD, headers);
    expect([response.statusCode, (await json(response)).reason]).toEqual([403, expect.stringContaining("errata add")]);
  }
  for (const path of ["gpt2", "distilbert/distilgpt2", "distilgpt2@main", "t5-small", ""])
    expect((await send("POST", `/models/builds/${path}`, own)).resume().statusCode).toBe(405);
  for (const method of ["PUT", "OPTIONS"]) expect((await send(method, BUILD, own)).resume().statusCode).toBe(405);
  expect([await ask("GET"), await ask("GET"), hub.asked]).toEqual([{ state: "absent" }, { state: "absent" }, []]);
});

it("tells why a build failed, can be stopped, and tries again only when asked", async () => {
  hub.isBroken = true;
  await ask("POST");
  await until({ state: "failed", reason: expect.stringContaining("the host answered 404") });
  expect((await ask("GET")).state).toBe("failed");

  hub.isBroken = false;
  const release = hub.hold();
  await ask("POST");
  await expect.poll(hub.downloads, { timeout: 60_000 }).toBe(2);
  expect((await send("DELETE", BUILD, { origin: "https://elsewhere.test" })).resume().statusCode).toBe(403);
  expect(await ask("DELETE")).toEqual({ state: "absent" });

  await ask("POST");
  // The first process held the file's lock, so this request shows that it has ended.
  await expect.poll(hub.downloads, { timeout: 8000 }).toBe(3);
  release();
  await until({ state: "ready" });
});
