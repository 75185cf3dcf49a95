import { sum } from "../../base/arrays.ts";
import { type Fault, isFault } from "../judge.ts";
import { DIVERGENT_ABOVE, divergentWords, type ScoredPair } from "../scored-pair.ts";
import type { Calibration } from "../tagger/manifest.ts";

// Whether a filter keeps a pair, and if not, why.

export const FLAWS = ["number", "negation", "copy", "language"] as const;
export const REASONS = ["divergent", "unrelated", ...FLAWS, "unusable"] as const;

export type Flaw = (typeof FLAWS)[number];
export type Reason = (typeof REASONS)[number];

/** To follow a count of pairs. */
export const REASON_NAMES: Record<Reason, string> = {
  divergent: "divergent",
  unrelated: "unrelated",
  number: "with differing numbers",
  negation: "negated on one side",
  copy: "copied",
  language: "in another language",
  unusable: "unusable",
};

/** With this share of its words DIV, a pair is no translation at all. */
const UNRELATED_SHARE = 0.7;

/** From here on a pair needs no rule to be dropped. */
const SURE_SCORE = 0.95;

export type CheckedPair = ScoredPair & { flaw?: Flaw };

/** All that a filter needs of a pair, at any threshold. */
export interface Verdict {
  /** Null if the pair is unusable. */
  score: number | null;
  /** Its reason, should it be dropped. */
  cause: Reason;
}

/** Scores are stored to four decimals, so a filter judges by those, and stored ones give the same result. */
export const roundScore = (score: number): number => Number(score.toFixed(4));

export function verdictOf(outcome: CheckedPair | Fault): Verdict {
  if (isFault(outcome)) return { score: null, cause: "unusable" };
  const sides = [outcome.source, outcome.target];
  const share = sum(sides.map((side) => divergentWords(side).length)) / sum(sides.map(({ words }) => words.length));
  const cause = share >= UNRELATED_SHARE ? "unrelated" : "divergent";
  // Unrelated sentences differ in their numbers and negations too.
  const isDetail =
    cause === "unrelated" && outcome.score > SURE_SCORE && (outcome.flaw === "number" || outcome.flaw === "negation");
  return { score: roundScore(outcome.score), cause: (!isDetail && outcome.flaw) || cause };
}

/** Whether the score decides. For any other cause a pair is dropped at every threshold. */
export const isByScore = ({ cause }: Verdict): boolean => cause === "divergent" || cause === "unrelated";

/** Null if the pair is kept. */
export function reasonAt(verdict: Verdict, threshold: number): Reason | null {
  return isByScore(verdict) && verdict.score! <= threshold ? null : verdict.cause;
}

/** A tagger that was never calibrated has only the strict threshold. */
export function safeThreshold(calibration?: Calibration | null): number {
  return calibration?.safe ?? DIVERGENT_ABOVE;
}

/** As in "12 divergent and 3 copied". */
export function listReasons(counts: Partial<Record<Reason, number>>): string {
  const found = REASONS.filter((reason) => counts[reason]);
  return new Intl.ListFormat("en").format(
    found.map((reason) => `${counts[reason]!.toLocaleString("en")} ${REASON_NAMES[reason]}`),
  );
}
