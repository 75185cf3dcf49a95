import { tabulate } from "../../base/arrays.ts";
import { CkaSums } from "../../maths/cka-sums.ts";
import { emptyMoments, type Moments } from "../../maths/moments.ts";
import { type Confusion, emptyConfusion } from "../../maths/probe.ts";
import type { Network } from "../../model/pack/manifest.ts";
import { probeRuleOf } from "../../noise/rules/index.ts";
import type { Group } from "../groups.ts";
import type { ScoredSentences } from "../robustness.ts";
import type { Study, StudyExample } from "../study-file.ts";
import type { TraceTallies } from "../tracing/tallies.ts";
import type { Blocks } from "./blocks-file.ts";
import { emptyBlocks } from "./sentence-blocks.ts";
import { emptyPairTallies, type PairTallies } from "./minimal-pairs.ts";
import { emptyOutcomeTallies, type OutcomeTallies } from "./outcomes.ts";
import { emptyPairedTallies, emptyTallies, type PairedTallies, type Tallies } from "./tallies.ts";

const LISTED_SKIPS = 20;
/** Of the best repaired, and as many of the worst. */
const EXAMPLES = 10;

/** For one way of taking the distance. */
export interface RepairSums {
  tallies: Tallies;
  paired: PairedTallies;
  byBlock: Blocks;
  /** By name, then state. */
  replacements: Map<string, Moments[]>;
  cka: CkaSums;
  /** The two ends of the ranking, best first. */
  examples: StudyExample[];
}

/** Its own sums are as published. */
export interface GroupSums extends Group, RepairSums {
  standardised: RepairSums;
  outcomes: OutcomeTallies;
  minimalPairs: PairTallies;
  /** From the first error that is traced. */
  traced?: TraceTallies;
}

/** By state: whether a calibrated probe flagged each error word, and each correct word that it could have. */
export type FlagSums = Record<"errors" | "correct", Moments[]>;

/** All that a study remembers. Only `scored` grows with the corpus. */
export class StudySums {
  sentences = 0;
  unknownWords = 0;
  readonly skipped: Study["skipped"] = { count: 0, first: [] };
  /** By state. */
  readonly confusions: Partial<Record<string, Confusion[]>> = {};
  readonly flags: Partial<Record<string, FlagSums>> = {};
  readonly groups = new Map<string, GroupSums>();
  readonly scored: ScoredSentences = {};
  readonly minimalPairs = emptyPairTallies();
  readonly sets = new Map<string, PairTallies>();

  constructor(readonly shape: Pick<Network, "layers" | "heads" | "width">) {}

  skip({ count, first }: Study["skipped"]): void {
    this.skipped.count += count;
    this.skipped.first = [...this.skipped.first, ...first].sort((a, b) => a.line - b.line).slice(0, LISTED_SKIPS);
  }

  confusionsOf(type: string): Confusion[] {
    return (this.confusions[type] ??= tabulate(this.shape.layers + 1, () =>
      emptyConfusion(probeRuleOf(type).classes ?? 2),
    ));
  }

  flagsOf(type: string): FlagSums {
    const byState = (): Moments[] => tabulate(this.shape.layers + 1, emptyMoments);
    return (this.flags[type] ??= { errors: byState(), correct: byState() });
  }

  setOf(name: string): PairTallies {
    if (!this.sets.has(name)) this.sets.set(name, emptyPairTallies());
    return this.sets.get(name)!;
  }

  group({ name, kind, origin }: Group, mayGrow: boolean): GroupSums {
    const { shape } = this;
    const empty = (): RepairSums => ({
      tallies: emptyTallies(shape),
      paired: emptyPairedTallies(shape),
      byBlock: emptyBlocks(shape.layers),
      replacements: new Map(),
      cka: new CkaSums(shape.layers + 1, shape.width, mayGrow),
      examples: [],
    });
    if (!this.groups.has(name)) {
      const [outcomes, minimalPairs] = [emptyOutcomeTallies(shape.layers), emptyPairTallies()];
      this.groups.set(name, { name, kind, origin, ...empty(), standardised: empty(), outcomes, minimalPairs });
    }
    return this.groups.get(name)!;
  }
}

export function replacementOf({ replacements, tallies }: RepairSums, name: string): Moments[] {
  if (!replacements.has(name)) replacements.set(name, tallies.distance.map(emptyMoments));
  return replacements.get(name)!;
}

export function addExample({ examples }: RepairSums, example: StudyExample): void {
  examples.push(example);
  examples.sort((a, b) => a.distance.at(-1)! - b.distance.at(-1)! || a.line - b.line || a.word - b.word);
  if (examples.length > 2 * EXAMPLES) examples.splice(EXAMPLES, 1);
}
