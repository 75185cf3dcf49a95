import { greatest } from "d3";
import type { Matrix } from "../base/matrix.ts";
import type { BeamInput } from "../model/engine/decoder/decoder.ts";
import type { Prediction } from "../model/engine/decoder/output-layer.ts";
import { chanceOf, likeliest } from "../model/predict/prediction.ts";
import { choicesUnder, namedBy, rulesAfter } from "../model/translate/rules.ts";
import { GREEDY } from "../model/translate/translating.ts";
import { spell } from "../model/translate/translation.ts";
import type { Translator } from "../model/translate/translator.ts";
import { textsOf } from "../text/words.ts";
import type { Pause } from "./comparer.ts";
import type { Alternative, Chances, TargetWord } from "./trace.ts";

/** A rival is among this many of the likeliest tokens. The clean sentence's chances are known for more of them. */
const CANDIDATES = 5;
export const KNOWN = 40;
/** A less likely rival is not spelt out. */
const LEAST_CHANCE = 0.01;
const LONGEST_RIVAL = 8;

/** One step of the translation, and where the noisy sentence pulls it. */
interface Fork {
  changes: boolean;
  cleanDeparts: boolean;
  own: Chances;
  rival: (Chances & { ids: number[] }) | null;
}

/** `choose` ranks the tokens as the greedy search would. */
export function forkAt(own: number, [clean, noisy]: Prediction[], choose: (prediction: Prediction) => number[]): Fork {
  const chances = (token: number): Chances => ({ clean: chanceOf(clean, token), noisy: chanceOf(noisy, token) });
  const gainOf = (token: number): number => chanceOf(noisy, token) - chanceOf(clean, token);
  const ranked = choose(noisy).slice(0, CANDIDATES);
  const [ofClean] = choose(clean);
  const changes = ranked[0] !== ofClean;
  const gaining = ranked.filter(
    (token) => token !== own && gainOf(token) > 0 && chanceOf(noisy, token) >= LEAST_CHANCE,
  );
  const rival = changes && ranked[0] !== own ? ranked[0] : greatest(gaining, gainOf);
  return {
    changes,
    cleanDeparts: ofClean !== own,
    own: chances(own),
    rival: rival === undefined ? null : { ...chances(rival), ids: [rival] },
  };
}

/** What the two sentences' last states are compared along. */
export interface Along {
  output: readonly number[];
  /** By step. */
  divergence: readonly number[];
  words: readonly TargetWord[];
}

/**
 * For each target word, what the model would say in its place. Beam 0 follows the translation, and at each step a
 * rival leaves it as a beam of its own, until it has spelt a word.
 */
export async function findAlternatives(
  { decoder, generation, setup }: Translator,
  states: [clean: Matrix, noisy: Matrix],
  { output, divergence, words }: Along,
  pause?: Pause,
): Promise<Alternative[]> {
  /** The words that a rival has spelt. Its first token may instead lengthen the word before, which then comes first. */
  function rivalWords(step: number, ids: readonly number[]): { spelt: string[]; lengthens?: string } {
    const place = words.findIndex(({ steps }) => steps.includes(step));
    const before = words[place - 1]?.text ? words[place - 1] : undefined;
    const tokens = [...output.slice((before ?? words[place]).steps[0], step), ...ids];
    const spelt = textsOf(spell(tokens, decoder.detokenize, setup.task.target).words);
    return spelt[0] === before?.text ? { spelt: spelt.slice(1) } : { spelt, lengthens: before?.text };
  }
  const forks: Fork[] = [];
  const isOpen = (step: number): boolean => {
    const { ids } = forks[step].rival!;
    return (
      !generation.ends.includes(ids.at(-1)!) && ids.length < LONGEST_RIVAL && rivalWords(step, ids).spelt.length < 2
    );
  };

  const cache = await decoder.begin(states);
  let rivals: { step: number; parent: number }[] = [];
  for (let step = 0; step < output.length || (rivals.length > 0 && step < decoder.positions.limit); step++) {
    await pause?.();
    const rules = rulesAfter([generation.start, ...output.slice(0, step)], generation);
    const choose = (prediction: Prediction): number[] =>
      choicesUnder(rules, prediction, { ...generation, beams: GREEDY })
        .sort((a, b) => b.score - a.score)
        .map(({ token }) => token);
    const inputs: BeamInput[] = [
      {
        token: output[step - 1] ?? generation.start,
        parent: 0,
        named: [...output.slice(step, step + 1), ...namedBy(rules)],
      },
      ...rivals.map((rival) => ({ token: forks[rival.step].rival!.ids.at(-1)!, parent: rival.parent, named: [] })),
    ];
    const [clean, noisy] = await decoder.step(cache, [inputs, inputs], KNOWN);
    rivals = rivals.map((rival, index) => {
      forks[rival.step].rival!.ids.push(likeliest(noisy[index + 1]));
      return { ...rival, parent: index + 1 };
    });
    if (step < output.length) forks.push(forkAt(output[step], [clean[0], noisy[0]], choose));
    if (forks[step]?.rival) rivals.push({ step, parent: 0 });
    rivals = rivals.filter((rival) => isOpen(rival.step));
  }

  return words.map(({ text, steps }) => {
    const step = steps.find((each) => forks[each].changes) ?? greatest(steps, (each) => divergence[each])!;
    const { changes, own, rival } = forks[step];
    const cleanDeparts = steps.some((each) => forks[each].cleanDeparts);
    if (!rival) return { changes, cleanDeparts, own, rival };
    const {
      spelt: [first = ""],
      lengthens,
    } = rivalWords(step, rival.ids);
    // The same word, split otherwise, is no rival.
    if (first === text) return { changes: false, cleanDeparts, own, rival: null };
    return {
      changes,
      cleanDeparts,
      own,
      rival: { text: first, ...(lengthens && { lengthens }), clean: rival.clean, noisy: rival.noisy },
    };
  });
}
