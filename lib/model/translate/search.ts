import { tabulate } from "../../base/arrays.ts";
import type { BeamInput } from "../engine/decoder/decoder.ts";
import type { Prediction } from "../engine/decoder/output-layer.ts";
import type { Generation } from "../pack/decoder-manifest.ts";
import { choicesUnder, namedBy, type Rules, rulesAfter } from "./rules.ts";

/** A translation, whole or begun. */
export interface Hypothesis {
  /** From the start token on. */
  ids: number[];
  /** Of each token after the start. */
  probabilities: number[];
  /** The sum of its tokens' scores; once it is finished, divided by its length to the length penalty. */
  score: number;
  /** The length limit ended it. */
  cut: boolean;
}

interface Beam extends Hypothesis {
  parent: number;
  rules: Rules;
}

/** How many of its best tokens one beam can contribute to the next step. */
export function choicesPerBeam({ beams, ends }: Generation): number {
  return beams === 1 ? 1 : beams + ends.length;
}

/** One sentence's beam search, step for step that of transformers. With one beam it is the greedy search. */
export class Search {
  /** Best first, as is `finished`. */
  private running: Beam[];
  private finished: Hypothesis[] = [];

  constructor(private readonly generation: Generation) {
    const ids = [generation.start];
    this.running = [{ ids, probabilities: [], score: 0, cut: false, parent: 0, rules: rulesAfter(ids, generation) }];
  }

  /** How many beams are running. 0 once the search is over. */
  get width(): number {
    return this.running.length;
  }

  /** The result, or while the search runs, the leading beam. */
  get best(): Hypothesis {
    return this.running[0] ?? this.finished[0];
  }

  /** The beams' newest tokens. The first is repeated to fill the `width` of a batch. */
  inputs(width: number): BeamInput[] {
    return tabulate(width, (index) => {
      const { ids, parent, rules } = this.running[index] ?? this.running[0];
      return { token: ids[ids.length - 1], parent, named: namedBy(rules) };
    });
  }

  advance(predictions: readonly Prediction[]): void {
    const { generation, running: parents } = this;
    const { beams, ends, maxLength, lengthPenalty } = generation;
    const candidates = parents
      .flatMap(({ rules, score }, parent) =>
        choicesUnder(rules, predictions[parent], generation).map((choice) => ({
          choice,
          parent,
          score: score + choice.score,
        })),
      )
      .sort((a, b) => b.score - a.score);
    const generated = parents[0].ids.length;
    const isLast = generated + 1 >= maxLength;

    this.running = [];
    for (const [rank, { choice, parent, score }] of candidates.entries()) {
      if (this.running.length === beams || (isLast && rank === beams)) break;
      const ids = [...parents[parent].ids, choice.token];
      const probabilities = [...parents[parent].probabilities, choice.probability];
      const isEnd = ends.includes(choice.token);
      if (!isEnd && !isLast) {
        this.running.push({ ids, probabilities, score, cut: false, parent, rules: rulesAfter(ids, generation) });
      } else if (rank < beams) {
        const cut = isLast && (!isEnd || generation.forcedLast !== undefined);
        this.finished.push({ ids, probabilities, score: score / generated ** lengthPenalty, cut });
      }
    }
    // Where the rules leave no token at all, the search ends with what it has.
    if (this.running.length + this.finished.length === 0) this.finished.push({ ...parents[0], cut: true });
    this.finished = this.finished.sort((a, b) => b.score - a.score).slice(0, beams);
    if (this.running.length > 0 && !this.mayImprove(generated)) this.running = [];
  }

  private mayImprove(generated: number): boolean {
    const { beams, earlyStopping, lengthPenalty, maxLength } = this.generation;
    if (this.finished.length < beams) return true;
    if (earlyStopping === true || beams === 1) return false;
    const bestLength = earlyStopping === "never" && lengthPenalty > 0 ? maxLength - 1 : generated;
    return this.running[0].score / bestLength ** lengthPenalty > this.finished[beams - 1].score;
  }
}
