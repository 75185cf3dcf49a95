import { z } from "zod";
import { binOf, emptyHistogram } from "../analysis/histogram.ts";
import type { ParallelCorpus } from "../corpus/pairs.ts";
import { isFault, type Judge, judgeCorpus } from "./judge.ts";
import type { ScoredPair } from "./scored-pair.ts";

const BINS = 10;
const MOST_DIVERGENT = 10;
const FAULTS_LISTED = 20;
/** Few enough that a typed pair, which waits for one chunk, is not kept long. */
const CHUNK_PAIRS = 16;

const count = z.int().nonnegative();
const sideSchema = z.object({
  text: z.string(),
  words: z.array(z.string()),
  tags: z.array(z.enum(["EQ", "DIV"])),
  scores: z.array(z.number()),
});

export const surveySchema = z.object({
  name: z.string(),
  total: count,
  scored: count,
  divergent: count,
  histogram: z.array(count).length(BINS),
  /** The highest score first. */
  mostDivergent: z.array(
    z.object({ line: count, divergent: z.boolean(), score: z.number(), source: sideSchema, target: sideSchema }),
  ),
  faultCount: count,
  firstFaults: z.array(z.object({ line: count, fault: z.string() })),
});

/** What is known of a corpus so far. Its size does not grow with the corpus. */
export type Survey = z.infer<typeof surveySchema>;

/** Gives the survey after each few pairs. It is one object, which changes. */
export async function* surveyCorpus(corpus: ParallelCorpus, tag: Judge<ScoredPair>): AsyncGenerator<Survey> {
  const survey: Survey = {
    name: corpus.name,
    total: corpus.count,
    scored: 0,
    divergent: 0,
    histogram: emptyHistogram(BINS),
    mostDivergent: [],
    faultCount: 0,
    firstFaults: [],
  };
  for await (const chunk of judgeCorpus(tag, corpus.pairs(), CHUNK_PAIRS)) {
    for (const { pair, outcome } of chunk) {
      if (isFault(outcome)) {
        if (++survey.faultCount <= FAULTS_LISTED) survey.firstFaults.push({ ...outcome, line: pair.line });
        continue;
      }
      survey.scored++;
      survey.divergent += Number(outcome.divergent);
      survey.histogram[binOf(outcome.score, BINS)]++;
      survey.mostDivergent.push({ ...outcome, line: pair.line });
    }
    survey.mostDivergent.sort((a, b) => b.score - a.score).splice(MOST_DIVERGENT);
    yield survey;
  }
}
