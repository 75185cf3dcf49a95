import { expect, it } from "vitest";
import { readJson } from "../../node/files.ts";
import { PAPER_TYPES } from "../../noise/error-types.ts";
import { parseProbeFile } from "../../probes/probe-file.ts";
import { parseStudy } from "../../study/study-file.ts";
import { DEFAULT_CHECKPOINT } from "../checkpoint/default-model.ts";
import { ADAPTER_WEIGHTS } from "../checkpoint/node/adapter-folder.ts";
import { openDiskFile } from "../checkpoint/node/disk-file.ts";
import { ModelFolder } from "./model-folder.ts";
import { variantRevision } from "./variant-folder.ts";
import { folderOfVariant } from "./variants.ts";

const studyOf = async (id) => parseStudy(await readJson(`public/studies/${id}/en-de.default.json`));

it.each(["clean", ...PAPER_TYPES.map((type) => `noise-${type}`)])(
  "%s ships as a small adapter, with probes and a study of those very weights",
  async (name) => {
    const id = `t5-small~${name}`;
    const folder = await folderOfVariant(new ModelFolder(), id);
    expect((await openDiskFile(`${folder.path}/${ADAPTER_WEIGHTS}`)).size).toBeLessThan(2e6);
    const revision = await variantRevision(folder, DEFAULT_CHECKPOINT.revision);
    const probes = parseProbeFile(await readJson(`public/probes/${id}/en-de.default.json`), id);
    expect([probes.revision, Object.keys(probes.probes)]).toEqual([revision, PAPER_TYPES]);
    expect(await studyOf(id)).toMatchObject({ model: { id, revision }, corpus: { name: "ntrex" }, partial: false });
  },
);

// Noun number gains far less than the others: see docs/findings.md.
it.each([
  ["article", 0.05],
  ["prep", 0.05],
  ["nounnum", 0],
])("after fine-tuning on %s errors, their interval lies below both others' by over %d", async (type, gap) => {
  const [base, clean, noise] = await Promise.all(
    ["", "~clean", `~noise-${type}`].map(async (variant) =>
      (await studyOf(`t5-small${variant}`)).results[type].distance.interval.at(-1),
    ),
  );
  expect(noise[1]).toBeLessThan(Math.min(base[0], clean[0]) - gap);
});
