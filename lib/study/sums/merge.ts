import { z } from "zod";
import { theOption, UserError } from "../../base/errors.ts";
import { shortened } from "../../base/format.ts";
import { parseWith } from "../../base/parse.ts";
import { parseStudy, type Study } from "../study-file.ts";
import { finishStudy, requireResults } from "./finish.ts";
import { addStoredSums, storedSumsSchema } from "./stored.ts";
import { StudySums } from "./sums.ts";

/** A shard's file, opened. */
export interface ShardFile {
  name: string;
  json: unknown;
  blocks: Iterator<Uint8Array>;
}

const LISTED_SHARDS = 10;

/** All that the shards of one study have in common, by the names that a message gives them. */
function sharedBy({ model, corpus, settings, probeQuality }: Study): Record<string, unknown> {
  const { id, ...rest } = model;
  const { shard, reference, ...others } = settings;
  return {
    "corpus checksum": corpus.sha256,
    "references' checksum": reference?.sha256,
    model: id,
    ...rest,
    ...others,
    "number of shards": shard?.count,
    "probes' scores": probeQuality,
  };
}

function checkAlike(first: { name: string; study: Study }, name: string, study: Study): void {
  const [expected, actual] = [sharedBy(first.study), sharedBy(study)];
  for (const key of Object.keys({ ...expected, ...actual })) {
    const values = [actual, expected].map((shared) => JSON.stringify(shared[key] ?? null));
    if (values[0] === values[1]) continue;
    const shown = values.map((value) => shortened(value, 40)).join(" against ");
    throw new UserError(`${name} and ${first.name} are of different studies: they differ in ${key} (${shown}).`);
  }
}

function checkNoneMissing(names: Map<number, string>, count: number): void {
  const missing: string[] = [];
  for (let index = 1; index <= count && missing.length < LISTED_SHARDS; index++) {
    if (!names.has(index)) missing.push(`${index}/${count}`);
  }
  if (missing.length === 0) return;
  const more = count - names.size > missing.length ? ", …" : "";
  throw new UserError(`Not every shard is here. Missing: ${missing.join(", ")}${more}.`);
}

/** The study that one run would have given. The files come one at a time, in any order, since each can be large. */
export async function mergeShards(files: AsyncIterable<ShardFile>): Promise<Study> {
  let first: { name: string; study: Study; sums: StudySums; count: number; pack?: string } | undefined;
  const names = new Map<number, string>();
  let sentences = 0;
  let unrelated: Study["unrelated"];
  for await (const { name, json, blocks } of files) {
    const study = parseStudy(json, name);
    const { shard } = study.settings;
    if (!shard)
      throw new UserError(
        `${name} is a whole study, not a shard. Shards come from a study with ${theOption("shard")}.`,
      );
    const place = `${shard.index}/${shard.count}`;
    if (study.partial) throw new UserError(`${name} was stopped before its end. Run shard ${place} again.`);
    const { sums: stored, pack } = parseWith(
      z.object({ sums: storedSumsSchema, pack: z.string().optional() }),
      json,
      name,
    );
    first ??= { name, study, pack, count: shard.count, sums: new StudySums({ ...study.model, width: stored.width }) };
    checkAlike(first, name, study);
    if (pack !== first.pack) {
      throw new UserError(
        `${name} and ${first.name} were run with different packs of the model. Run one of them again.`,
      );
    }
    if (names.has(shard.index)) throw new UserError(`${name} repeats shard ${place}, as ${names.get(shard.index)}.`);
    names.set(shard.index, name);

    try {
      addStoredSums(first.sums, stored, blocks);
    } catch (cause) {
      if (!(cause instanceof RangeError)) throw cause;
      throw new UserError(`${name} is damaged or was edited. ${cause.message} Run shard ${place} again.`, { cause });
    }
    first.sums.sentences += study.sentences;
    first.sums.skip(study.skipped);
    sentences += study.corpus.sentences;
    // Another machine may round in its own way, and the result must not depend on the order of the files.
    if (shard.index === 1) unrelated = study.unrelated;
  }
  if (!first) throw new UserError("There are no shards to merge.");
  checkNoneMissing(names, first.count);

  const { model, corpus, settings, probeQuality } = first.study;
  const header = {
    model,
    probeQuality,
    unrelated,
    corpus: { ...corpus, sentences },
    settings: { ...settings, shard: null },
  };
  return requireResults(finishStudy(header, first.sums, false));
}
