import { UserError } from "../../base/errors.ts";
import { typeTitle } from "../../noise/error-types.ts";
import { OUR_GROUPS } from "../groups.ts";
import { robustnessOf } from "../robustness.ts";
import { parseStudy, type Study, STUDY_VERSION, type StudyExample, type StudyHeader } from "../study-file.ts";
import { byName, groupResult, isStandardised, sizeOf } from "./group-result.ts";
import type { MinimalPairs } from "./minimal-pairs-file.ts";
import { pairScoreOf } from "./minimal-pairs.ts";
import type { GroupSums, RepairSums, StudySums } from "./sums.ts";

const DECIMALS = 5;

function rankedExamples({ examples }: RepairSums): Record<"best" | "worst", StudyExample[]> {
  const half = Math.ceil(examples.length / 2);
  return { best: examples.slice(0, half), worst: examples.slice(half).reverse() };
}

function minimalPairsOf({ minimalPairs, sets }: StudySums, groups: readonly GroupSums[]): MinimalPairs | undefined {
  const all = pairScoreOf(minimalPairs);
  if (!all) return undefined;
  const scores = groups.map((group) => [group.name, pairScoreOf(group.minimalPairs)]);
  return {
    all,
    groups: Object.fromEntries(scores.filter(([, score]) => score)),
    sets: [...sets].map(([name, tallies]) => ({ name, ...pairScoreOf(tallies)! })).sort(byName),
  };
}

export function rounded(value: unknown): unknown {
  const round = (_: string, item: unknown): unknown =>
    typeof item === "number" ? Number(item.toFixed(DECIMALS)) : item;
  return JSON.parse(JSON.stringify(value, round));
}

/** The study of what has been summed so far. The sums can still be added to. */
export function finishStudy(header: StudyHeader, sums: StudySums, partial: boolean): Study {
  const place = ({ name, origin }: GroupSums): number =>
    origin === "errata" ? OUR_GROUPS.indexOf(name) : OUR_GROUPS.length;
  const groups = [...sums.groups.values()].sort((a, b) => place(a) - place(b) || sizeOf(b) - sizeOf(a) || byName(a, b));
  const examples = groups
    .filter((group) => group.examples.length > 0)
    .map((group) => {
      const standardised = isStandardised(group) ? rankedExamples(group.standardised) : undefined;
      return [group.name, { ...rankedExamples(group), standardised }];
    });
  const study: Study = {
    ...header,
    version: STUDY_VERSION,
    partial,
    sentences: sums.sentences,
    skipped: sums.skipped,
    unknownWords: sums.unknownWords || undefined,
    results: Object.fromEntries(groups.map((group) => [group.name, groupResult(group, sums, header)])),
    examples: Object.fromEntries(examples),
    minimalPairs: minimalPairsOf(sums, groups),
    robustness: robustnessOf(sums.scored, header.settings.seed),
  };
  // Parsing puts the keys in the schema's order, so equal studies have equal bytes.
  return parseStudy(rounded(study), "The study");
}

/** A finished study of a whole corpus must have something to show. */
export function requireResults(study: Study): Study {
  const { corpus, settings, partial, sentences, skipped, results } = study;
  if (partial || settings.shard || Object.keys(results).length > 0) return study;
  if (sentences === 0) {
    const causes = skipped.first.slice(0, 1).map(({ line, reason }) => ` Line ${line}: ${reason}.`);
    throw new UserError(`${corpus.name} has no usable sentence.${causes}`);
  }
  if (study.unknownWords) {
    throw new UserError(`${corpus.name} gives no error that the model can read: each error word is <unk> to it.`);
  }
  const types = settings.errors?.map((type) => `${typeTitle(type)} `).join("or ") ?? "";
  const sure = settings.sure ? "sure " : "";
  throw new UserError(
    `${corpus.name} gives no ${sure}${types}error: no sentence can take one, and no pair differs by one.`,
  );
}
