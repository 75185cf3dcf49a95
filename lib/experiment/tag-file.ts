import { z } from "zod";
import { readRecords } from "../corpus/records.ts";
import type { PairFile, ParallelCorpus, ParallelPair } from "../corpus/pairs.ts";
import { SIDE_NAMES } from "../divergence/judge.ts";
import { UserError } from "../errors.ts";
import { counted } from "../format.ts";
import { SYNTHETIC_VERSION } from "../noise/divergence/corrupt-corpus.ts";
import { parseVersioned } from "../parse.ts";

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

const isSameText = (a: string, b: string): boolean => a.trim().normalize() === b.trim().normalize();

const letters = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, "");

function sideFault({ text, words, tags }: Side, name: string): string | undefined {
  if (tags.length !== words.length) {
    return `its ${name} has ${counted(words.length, "word")}, but ${counted(tags.length, "tag")}`;
  }
  const matches = words.length > 0 && letters(words.join("")) === letters(text);
  return matches ? undefined : `the words of its ${name} are not those of its text`;
}

function readLine(record: unknown, place: string, pair: ParallelPair, corpusName: string): PoolPair {
  const parsed = parseVersioned(lineSchema, SYNTHETIC_VERSION, record, place);
  const { source, target, original = source, type, divergent = Boolean(type), fault } = parsed;
  if (!isSameText(original.text, pair.source) || !isSameText(target.text, pair.target)) {
    throw new UserError(`${place}: its text is not that of line ${pair.line} of ${corpusName}. They are misaligned.`);
  }
  const mismatch = fault ? undefined : SIDE_NAMES.map((name) => sideFault(parsed[name], name)).find(Boolean);
  if (mismatch) throw new UserError(`${place}: ${mismatch}.`);
  if (parsed.divergent === undefined && type === undefined) {
    throw new UserError(`${place}: it needs "divergent": true or false.`);
  }
  return { line: pair.line, divergent, source, target, fault };
}

/** Reads what `errata diverge tag` or `make` wrote for this corpus, and refuses the first line that does not fit it. */
export async function* readTagFile(file: PairFile, corpus: ParallelCorpus): AsyncGenerator<PoolPair> {
  const pairs = corpus.pairs();
  try {
    for await (const { record, place } of readRecords(file)) {
      const next = await pairs.next();
      if (next.done) throw new UserError(`${place} has no pair: ${corpus.name} ends before it.`);
      yield readLine(record, place, next.value, corpus.name);
    }
    const next = await pairs.next();
    if (!next.done) throw new UserError(`${file.name} ends before line ${next.value.line} of ${corpus.name}.`);
  } finally {
    await pairs.return(undefined);
  }
}
