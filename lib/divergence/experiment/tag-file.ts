import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { counted } from "../../base/format.ts";
import { parseVersioned } from "../../base/parse.ts";
import type { PairFile, ParallelCorpus } from "../../corpus/pairs.ts";
import { recordsOfPairs } from "../../corpus/records.ts";
import { SIDE_NAMES } from "../judge.ts";
import { SYNTHETIC_VERSION } from "../synthetic/corrupt-corpus.ts";

const tagSchema = z
  .string()
  .trim()
  .toUpperCase()
  .pipe(z.enum(["EQ", "DIV"]));
const sideSchema = z.object({ text: z.string(), words: z.array(z.string()), tags: z.array(tagSchema) });

const lineSchema = z.object({
  divergent: z.boolean().optional(),
  type: z.string().nullish(),
  fault: z.string().optional(),
  source: sideSchema,
  target: sideSchema,
  original: z.object({ text: z.string() }).optional(),
});

type Side = z.infer<typeof sideSchema>;

/** A line of the corpus that the systems learn from. */
export interface PoolPair {
  line: number;
  divergent: boolean;
  source: Side;
  target: Side;
  fault?: string;
}

const letters = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, "");

function sideFault({ text, words, tags }: Side, name: string): string | undefined {
  if (tags.length !== words.length) {
    return `its ${name} has ${counted(words.length, "word")}, but ${counted(tags.length, "tag")}`;
  }
  const matches = words.length > 0 && letters(words.join("")) === letters(text);
  return matches ? undefined : `the words of its ${name} are not those of its text`;
}

/** Reads what `errata diverge tag` or `make` wrote for this corpus, and refuses the first line that does not fit it. */
export async function* readTagFile(file: PairFile, corpus: ParallelCorpus): AsyncGenerator<PoolPair> {
  for await (const { record, place, pair, checkText } of recordsOfPairs(file, corpus)) {
    const parsed = parseVersioned(lineSchema, SYNTHETIC_VERSION, record, place);
    const { source, target, original = source, type, divergent = Boolean(type), fault } = parsed;
    checkText({ source: original.text, target: target.text });
    const mismatch = fault ? undefined : SIDE_NAMES.map((name) => sideFault(parsed[name], name)).find(Boolean);
    if (mismatch) throw new UserError(`${place}: ${mismatch}.`);
    if (parsed.divergent === undefined && type === undefined) {
      throw new UserError(`${place}: it needs "divergent": true or false.`);
    }
    yield { line: pair.line, divergent, source, target, fault };
  }
}
