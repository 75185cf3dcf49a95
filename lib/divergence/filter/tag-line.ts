import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { parseWith } from "../../base/parse.ts";
import type { ParallelPair } from "../../corpus/pairs.ts";
import { type Fault, isFault } from "../judge.ts";
import { untagged } from "../scored-pair.ts";
import { type CheckedPair, FLAWS, reasonAt, REASONS, roundScore, verdictOf } from "./verdict.ts";

// A line of `errata diverge tag`. docs/divergence.md defines its keys.

export const TAG_KEYS = ["line", "divergent", "score", "source", "target"];

const sideSchema = z
  .object({
    text: z.string(),
    words: z.array(z.string()),
    tags: z.array(z.enum(["EQ", "DIV"])),
    scores: z.array(z.number()),
  })
  .refine(({ words, tags, scores }) => words.length === tags.length && words.length === scores.length, {
    message: "it has not one tag and one score for each word",
  });

const lineSchema = z.object({
  line: z.int().positive(),
  divergent: z.boolean(),
  score: z.number().min(0).max(1).nullable(),
  reason: z.enum(REASONS).nullable().optional(),
  threshold: z.number().min(0).max(1).optional(),
  fault: z.string().optional(),
  source: sideSchema,
  target: sideSchema,
});

export interface TagLine {
  pair: ParallelPair;
  outcome: CheckedPair | Fault;
  /** Its tagger's safe threshold. Undefined in a file from before there was one. */
  threshold?: number;
}

/** Nothing shows a pair with a fault or a flaw to be equivalent, so it counts as divergent. */
export function writeTagLine(pair: ParallelPair, outcome: CheckedPair | Fault, threshold: number): string {
  const { line } = pair;
  const verdict = verdictOf(outcome);
  const judged = { score: verdict.score, reason: reasonAt(verdict, threshold), threshold };
  const record = isFault(outcome)
    ? { line, divergent: true, ...judged, ...outcome, source: untagged(pair.source), target: untagged(pair.target) }
    : { line, divergent: isDivergent(outcome), ...judged, source: outcome.source, target: outcome.target };
  return `${JSON.stringify(record, (_, value: unknown) => (typeof value === "number" ? roundScore(value) : value))}\n`;
}

export const isDivergent = ({ divergent, flaw }: CheckedPair): boolean => divergent || flaw !== undefined;

export function readTagLine(record: unknown, place: string): TagLine {
  if (!TAG_KEYS.every((key) => Object.hasOwn(Object(record) as object, key))) {
    throw new UserError(`${place} has no scores. Give what errata diverge tag wrote.`);
  }
  const { line, score, reason, threshold, fault = "it has no score", ...tagged } = parseWith(lineSchema, record, place);
  return {
    pair: { line, source: tagged.source.text, target: tagged.target.text },
    outcome: score === null ? { fault } : { ...tagged, score, flaw: FLAWS.find((flaw) => flaw === reason) },
    threshold,
  };
}
