import { existsSync } from "node:fs";
import { join } from "node:path";
import type { ProbeType } from "../../noise/error-types.ts";
import { DEFAULT_NAME } from "../../model/pack/catalog.ts";
import { learnedPath } from "../../model/pack/layout.ts";
import { BASE_VARIANT } from "../../model/pack/variant.ts";
import type { NumberedEntry, UsableEntry } from "../../probes/examples.ts";
import { addProbes, parseProbeFile, parseProbes } from "../../probes/probe-file.ts";
import type { StudyCorpus } from "../../study/chunks.ts";
import { runStudy } from "../../study/run.ts";
import { parseStudy, type Study } from "../../study/study-file.ts";
import type { TranslatingSetup } from "../../model/translate/translating.ts";
import { openLines, openAlignedLines } from "../../corpus/node/aligned-lines.ts";
import { readJson, writeWhole } from "../../node/files.ts";
import { type NoisePart, noisePath } from "../../noise/node/noise-folder.ts";
import { MAX_TRAINING_SENTENCES } from "../../probes/node/probe-splits.ts";
import { savedStudyPath, writeStudy } from "../../study/node/studies.ts";
import { type Split, trainProbes } from "../../probes/node/train-probes.ts";
import type { Reproduction } from "./protocol.ts";

/** One variant under one error type. `variant` is `base`, `clean` or `noise-TYPE`. */
export interface Cell {
  variant: string;
  type: ProbeType;
}

/** The pairs of one part of a noisy copy. Every variant meets the same errors, MORPHEUS's included. */
async function pairsOf(noise: string, part: NoisePart, type: ProbeType, name: string): Promise<StudyCorpus> {
  const paths = (["clean", type, "reference"] as const).map((side) => noisePath(noise, part, side));
  const { count, rows } = await openAlignedLines(paths);
  const [sha256, references] = await Promise.all(
    paths.slice(1).map(async (path) => (await openLines(path)).checksum()),
  );
  async function* entries(): AsyncGenerator<UsableEntry> {
    let line = 0;
    for await (const [clean, noisy, reference] of rows())
      yield { kind: "pair", line: ++line, clean, noisy, type, reference };
  }
  return { name, sha256, count, entries, reference: { name: `the references of ${name}`, sha256: references } };
}

async function splitOf({ name, sha256, entries: read }: StudyCorpus): Promise<Split> {
  const entries: NumberedEntry[] = [];
  for await (const entry of read()) {
    if (entries.length === MAX_TRAINING_SENTENCES) break;
    if (entry.kind !== "skipped") entries.push({ entry, ordinal: entries.length + 1 });
  }
  return { name, sha256, entries };
}

/** Trains the cell's probes and runs its study, each unless it is done. The dashboard gets a copy of both. */
export async function measureCell(
  reproduction: Reproduction,
  { variant, type }: Cell,
  open: () => Promise<TranslatingSetup>,
): Promise<Study> {
  const { folder, name, sets, models, seed, beams, epochs, onStage, onProgress, onSkipped } = reproduction;
  const [probesPath, studyPath] = ["probes", "studies"].map((kind) => join(folder, kind, `${variant}.${type}.json`));
  if (existsSync(studyPath)) return parseStudy(await readJson(studyPath), studyPath);

  const setup = await open();
  const { manifest } = setup.model;
  const noise = join(folder, "noise", type);
  const test = await pairsOf(noise, "test", type, sets.test.name);
  if (!existsSync(probesPath)) {
    onStage(`Probes of ${variant} for ${type}`);
    const splits = {
      train: await splitOf(await pairsOf(noise, "probe", type, `the probing part of ${sets.train.name}`)),
      development: await splitOf(await pairsOf(noise, "dev", type, sets.dev.name)),
      test: await splitOf(test),
    };
    const file = await trainProbes(setup, { splits, types: [type], seed, epochs, beams, onProgress, onSkipped });
    await writeWhole(probesPath, JSON.stringify(file));
  }
  const file = parseProbeFile(await readJson(probesPath), probesPath);
  // All three have a set of the reproduction's name, to be compared by. The base keeps its own default.
  for (const probes of variant === BASE_VARIANT ? [name] : [name, DEFAULT_NAME]) {
    const path = join(models.root, learnedPath("probes", manifest.id, { ...setup.direction, name: probes }));
    const earlier = existsSync(path) && parseProbeFile(await readJson(path), path);
    await writeWhole(path, JSON.stringify(earlier ? addProbes(earlier, file) : file));
  }

  onStage(`Study and scores of ${variant} for ${type}`);
  const study = await runStudy(
    { ...setup, probes: parseProbes(file, manifest, probesPath) },
    test,
    { errors: [type], seed, beams, probes: name },
    { onProgress },
  );
  // These pairs are no corpus's own: they hold our errors of one type.
  for (const row of study.robustness!.rows) row.source = type;
  await writeStudy(savedStudyPath(models, study.model, `${name}-${type}`), study);
  await writeStudy(studyPath, study);
  return study;
}
