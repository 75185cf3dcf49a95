import { once } from "node:events";
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { beforeAll, expect, it, onTestFinished } from "vitest";
import { DEFAULT_CHECKPOINT } from "../lib/model/checkpoint/default-model.ts";
import { downloadCheckpoint } from "../lib/model/checkpoint/node/hub.ts";
import { errata, scratchFolder } from "../testing/cli.ts";

const ANALYZE = ["analyze", "--clean", "She ate an apple in the garden.", "--noisy", "She ate a apple in the garden."];
const NO_PROXY = Object.fromEntries(
  ["http", "https", "all", "no"]
    .flatMap((name) => [`${name}_proxy`, `${name.toUpperCase()}_PROXY`])
    .map((name) => [name, ""]),
);

let checkpoint: string;
beforeAll(async () => {
  checkpoint = process.env.ERRATA_CHECKPOINT || (await downloadCheckpoint(DEFAULT_CHECKPOINT));
});

/** A hub on this machine, and the environment of a user with an empty cache who is pointed at it. */
async function mockHub(answer) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    answer(request, response, readFileSync(join(checkpoint, basename(request.url))));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const HF_ENDPOINT = `http://127.0.0.1:${server.address().port}`;
  return {
    requests,
    env: {
      ...NO_PROXY,
      HF_ENDPOINT,
      HF_TOKEN: "secret",
      ERRATA_HOME: scratchFolder(onTestFinished),
      ERRATA_CHECKPOINT: "",
      HF_HUB_CACHE: scratchFolder(onTestFinished),
      HF_HUB_DISABLE_IMPLICIT_TOKEN: "",
    },
  };
}

it("leaves no pack after a cut download, resumes it, and then needs no hub", async () => {
  const { requests, env } = await mockHub(({ url, headers }, response, file) => {
    const from = Number(/\d+/.exec(headers.range ?? "0"));
    // The first attempt to resume is turned away, which ends the first run.
    if (requests.length === 3) response.writeHead(404).end();
    else if (from > 0) response.writeHead(206).end(file.subarray(from));
    else if (!url.endsWith("spiece.model")) response.end(file);
    else
      response
        .writeHead(200, { "content-length": file.length })
        .write(file.subarray(0, 50_000), () => setTimeout(() => response.destroy(), 500));
  });
  const cut = await errata(ANALYZE, { env });
  expect(cut).toMatchObject({ status: 1, stderr: expect.stringContaining("the host answered 404") });
  expect(existsSync(join(env.ERRATA_HOME, "models", "packs"))).toBe(false);
  expect(requests[0]).toMatchObject({
    url: expect.stringContaining(DEFAULT_CHECKPOINT.revision),
    headers: { authorization: "Bearer secret" },
  });

  expect(await errata(ANALYZE, { env })).toMatchObject({
    stdout: expect.stringContaining("0.92 to 0.06"),
    stderr: expect.stringContaining("242.0 MB"),
  });
  expect(requests[3].headers.range).toBe("bytes=50000-");
  requests.length = 0;
  expect([(await errata(ANALYZE, { env })).status, requests]).toEqual([0, []]);
});

it("goes through a proxy, and discards a file with the wrong checksum", async () => {
  const { requests, env } = await mockHub((_, response, file) => response.end(file.reverse()));
  const { stderr } = await errata(ANALYZE, { env: { ...env, http_proxy: env.HF_ENDPOINT } });
  expect(stderr).toContain("wrong checksum");
  // Only a request to a proxy names the host in its path.
  expect(requests[0].url).toMatch(/^http:\/\/127/);
});

it("builds from a local folder, but not from other weights", async () => {
  const { requests, env } = await mockHub(() => {});
  const other = scratchFolder(onTestFinished);
  for (const name of ["config.json", "spiece.model"]) symlinkSync(join(checkpoint, name), join(other, name));
  writeFileSync(join(other, "model.safetensors"), "other weights");
  expect((await errata([...ANALYZE, "--checkpoint", other], { env })).stderr).toContain("its checksum differs");
  expect((await errata([...ANALYZE, "--checkpoint", checkpoint], { env })).stdout).toContain("0.92 to 0.06");
  expect(requests).toEqual([]);
});
