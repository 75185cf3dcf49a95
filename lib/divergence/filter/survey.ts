import { z } from "zod";
import type { PairRow, RowForm } from "../../corpus/pairs.ts";
import { textsOf } from "../../text/words.ts";
import { type Fault, isFault, sidesOf } from "../judge.ts";
import { DIVERGENT_ABOVE, type ScoredSide } from "../scored-pair.ts";
import { calibrationSchema } from "../tagger/manifest.ts";
import { type CheckedPair, FLAWS, REASONS, verdictOf } from "./verdict.ts";

/** A word's score is kept as a whole number of these parts, which takes far less room than a fraction. */
const SCORE_PARTS = 10_000;

const rowSchema = z.object({
  line: z.int(),
  source: z.string(),
  target: z.string(),
  written: z.string().optional(),
  cells: z.array(z.string()).optional(),
  score: z.number().nullable(),
  cause: z.enum(REASONS),
  fault: z.string().optional(),
  /** The source's words, then the target's. There are millions in a large corpus, so they are not checked one by one. */
  wordScores: z.custom<number[]>(Array.isArray),
});

export const surveySchema = z.object({
  name: z.string(),
  /** More than the rows while it runs, or if it was stopped. */
  total: z.int().nonnegative(),
  form: z.object({ heading: z.string().optional(), columns: z.array(z.string()) }),
  /** What scored it, to follow "Scored by". */
  scorer: z.string(),
  /** The threshold that the page starts from. */
  safe: z.number(),
  translations: calibrationSchema.shape.translations.optional(),
  rows: z.array(rowSchema),
});

/** A corpus with every pair's scores, as the page holds it. */
export type Survey = z.infer<typeof surveySchema>;
export type SurveyRow = z.infer<typeof rowSchema>;

export const TWO_COLUMNS: RowForm = { columns: ["source", "target"] };

export function surveyRow(pair: PairRow, outcome: CheckedPair | Fault): SurveyRow {
  const { line, source, target, written, cells } = pair;
  const scores = isFault(outcome) ? [] : [...outcome.source.scores, ...outcome.target.scores];
  return {
    ...{ line, source, target, ...verdictOf(outcome), ...(isFault(outcome) && outcome) },
    ...(written !== undefined && written !== `${source}\t${target}` && { written, cells }),
    wordScores: scores.map((score) => Math.round(score * SCORE_PARTS)),
  };
}

/** The row as the tagger gave it. */
export function outcomeOf(row: SurveyRow): CheckedPair | Fault {
  const { score, cause, fault, wordScores } = row;
  if (score === null) return { fault: fault! };
  let first = 0;
  const [source, target] = sidesOf(row).map(({ text, words }): ScoredSide => {
    const scores = wordScores.slice(first, (first += words.length)).map((parts) => parts / SCORE_PARTS);
    return { text, words: textsOf(words), tags: scores.map((own) => (own > DIVERGENT_ABOVE ? "DIV" : "EQ")), scores };
  });
  return { divergent: score > DIVERGENT_ABOVE, score, source, target, flaw: FLAWS.find((flaw) => flaw === cause) };
}
