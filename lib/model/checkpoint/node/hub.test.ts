import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { scratchFolder } from "../../../../testing/cli.ts";
import { mockHost } from "../../../../testing/mock-host.ts";
import { downloadCheckpoint, findOnHub } from "./hub.ts";

const COMMIT = "c0ffee".padEnd(40, "0");
const [CONFIG, WEIGHTS] = ["config.json", "model.safetensors"];
const FILES = { [CONFIG]: Buffer.from('{"num_beams":4}'), [WEIGHTS]: Buffer.from("weights") };

const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
// The first is what `git hash-object` gives.
const IDS = { [CONFIG]: "1f2dfab86b911ae16b5d298e499e8e65930a47f0", [WEIGHTS]: sha256(FILES[WEIGHTS]) };

let home: string;
beforeEach(() => {
  home = scratchFolder(onTestFinished);
  const unset = ["HF_TOKEN", "HUGGING_FACE_HUB_TOKEN", "HF_TOKEN_PATH", "HF_HUB_DISABLE_IMPLICIT_TOKEN"];
  for (const name of [...unset, "HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE"]) vi.stubEnv(name, "");
  vi.stubEnv("ERRATA_HOME", join(home, "errata"));
  vi.stubEnv("HF_HOME", home);
  vi.stubEnv("no_proxy", "*");
});
afterEach(() => void vi.unstubAllEnvs());

/** It refuses any token but "good", which the owner "private" needs. */
async function startHub() {
  const hub = await mockHost(onTestFinished, ({ url, headers: { authorization } }, response) => {
    if (authorization ? authorization !== "Bearer good" : url.includes("/private/"))
      return response.writeHead(401).end();
    if (url.includes("/resolve/")) return response.end(FILES[url.split("/").at(-1)]);
    const tree = [
      { type: "file", path: CONFIG, size: FILES[CONFIG].length, oid: IDS[CONFIG] },
      { type: "file", path: WEIGHTS, size: FILES[WEIGHTS].length, oid: "0".repeat(40), lfs: { oid: IDS[WEIGHTS] } },
    ];
    response.end(JSON.stringify(url.includes("/revision/") ? { sha: COMMIT } : tree));
  });
  vi.stubEnv("HF_ENDPOINT", hub.address);
  return {
    ...hub,
    tokens: () => hub.requests.map(({ headers }) => headers.authorization),
    fetched: () => hub.requests.flatMap(({ url }) => (url.includes("/resolve/") ? url.split("/").at(-1) : [])),
  };
}

async function expectToGet(repository) {
  const folder = await downloadCheckpoint(await findOnHub(repository));
  for (const [name, bytes] of Object.entries(FILES)) expect(readFileSync(join(folder, name))).toEqual(bytes);
}

function put(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

describe("tokens", () => {
  it("gets a public model without a saved token that has expired", async () => {
    const { tokens } = await startHub();
    put(join(home, "token"), "expired\n");
    await expectToGet("open/model");
    expect(tokens()).toEqual(Array(4).fill(["Bearer expired", undefined]).flat());
  });

  it("says that the token may have expired if the model needs one", async () => {
    const { requests } = await startHub();
    put(join(home, "token"), "expired");
    await expect(findOnHub("private/model")).rejects.toThrow(/may have expired.*hf auth login/);
    expect(requests).toHaveLength(2);
    vi.stubEnv("HF_TOKEN", "good");
    await expectToGet("private/model");
  });

  it("sends none under HF_HUB_DISABLE_IMPLICIT_TOKEN, unless that is off", async () => {
    const { tokens } = await startHub();
    put(join(home, "token"), "good");
    vi.stubEnv("HF_TOKEN", "good");
    vi.stubEnv("HF_HUB_DISABLE_IMPLICIT_TOKEN", "True");
    await expect(findOnHub("private/model")).rejects.toThrow("HF_HUB_DISABLE_IMPLICIT_TOKEN is set");
    expect(tokens()).toEqual([undefined]);
    vi.stubEnv("HF_HUB_DISABLE_IMPLICIT_TOKEN", "0");
    await expectToGet("private/model");
  });
});

describe("the shared cache", () => {
  /** As the hub's client leaves it. */
  function fillCache({ cache = join(home, "hub"), name = "open--model", commit = COMMIT, links = true } = {}) {
    const folder = join(cache, `models--${name}`);
    const snapshot = join(folder, "snapshots", commit);
    put(join(folder, "refs", "main"), commit);
    mkdirSync(snapshot, { recursive: true });
    for (const [file, bytes] of Object.entries(FILES)) {
      put(links ? join(folder, "blobs", IDS[file]) : join(snapshot, file), bytes);
      if (links) symlinkSync(join("..", "..", "blobs", IDS[file]), join(snapshot, file));
    }
    return snapshot;
  }

  it.each([{}, { links: false }, { name: "older-name" }, { commit: "a".repeat(40) }])(
    "spares the download, with %j",
    async (layout) => {
      const { fetched } = await startHub();
      fillCache(layout);
      await expectToGet("open/model");
      expect(fetched()).toEqual([]);
    },
  );

  it("is found at HF_HUB_CACHE, and can be cleared afterwards", async () => {
    const { fetched } = await startHub();
    const cache = join(home, "elsewhere");
    vi.stubEnv("HF_HUB_CACHE", cache);
    fillCache({ cache });
    await expectToGet("open/model");
    rmSync(cache, { recursive: true });
    await expectToGet("open/model");
    expect(fetched()).toEqual([]);
  });

  it("is not trusted with an edited or damaged file, which is left as it is", async () => {
    const { fetched } = await startHub();
    const snapshot = fillCache();
    put(join(snapshot, CONFIG), '{"num_beams":1}');
    put(join(snapshot, WEIGHTS), "weighty");
    await expectToGet("open/model");
    expect([fetched(), readFileSync(join(snapshot, WEIGHTS), "utf8")]).toEqual([[CONFIG, WEIGHTS], "weighty"]);
  });

  it("gives a large file with no second copy on the disk", async () => {
    await startHub();
    const large = Buffer.alloc(20e6);
    const blob = join(home, "hub", "models--open--model", "blobs", sha256(large));
    put(blob, large);
    const files = { [WEIGHTS]: { bytes: large.length, sha256: sha256(large) } };
    const folder = await downloadCheckpoint({ repository: "open/model", revision: COMMIT, files });
    expect(statSync(join(folder, WEIGHTS)).ino).toBe(statSync(blob).ino);
  });

  it("answers for a hub that is out of reach, if it has the weights", async () => {
    (await startHub()).stop();
    const snapshot = fillCache();
    // A blob may be a link into a store that names files by a hash of another kind.
    const [blob, stored] = [join(snapshot, "..", "..", "blobs", IDS[WEIGHTS]), join(home, "hub", "f".repeat(64))];
    put(stored, FILES[WEIGHTS]);
    rmSync(blob);
    symlinkSync(stored, blob);
    await expectToGet("open/model");
    rmSync(join(snapshot, WEIGHTS));
    await expect(findOnHub("open/model")).rejects.toThrow("Cannot download");
  });
});
