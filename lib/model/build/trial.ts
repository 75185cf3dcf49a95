import { mean, tabulate } from "../../base/arrays.ts";
import { UserError } from "../../base/errors.ts";
import { type Matrix, meanOfRows, row } from "../../base/matrix.ts";
import { pick, seededRandom, shuffled } from "../../base/random.ts";
import { wordDistance } from "../../maths/distance.ts";
import { GRAMMARS } from "../../text/grammars.ts";
import { ordinarySentences } from "../../text/ordinary-sentences.ts";
import { replaceWord } from "../../text/sentence.ts";
import { plain } from "../../text/spelling.ts";
import { splitWords } from "../../text/words.ts";
import { type Framed, lastToken } from "../encoding.ts";
import { frameSentence } from "../framing.ts";
import { chooseTask } from "../task.ts";
import { loadTokenizer } from "../tokenizer/load.ts";
import type { EncoderBlueprint, PredictingBlueprint, TextBlueprint } from "./families/family.ts";
import { type SurprisalsOf, trialSurprisals } from "./trial-surprisal.ts";

const SENTENCES = 24;

export type TrialBlueprint = TextBlueprint & EncoderBlueprint & Partial<Pick<PredictingBlueprint, "output">>;

/** Sentences with errors, on which a pack is compared with fp32. */
export interface Trial {
  sentences: Framed[];
  /** The places of two sentences, and the word in which they differ. */
  pairs: { clean: number; noisy: number; word: number }[];
  /** For a causal model. */
  surprisalsOf?: SurprisalsOf;
}

/** Each ordinary sentence gets a wrong article, a wrong preposition, and its longest word in the other number. */
export async function makeTrial(blueprint: TrialBlueprint): Promise<Trial> {
  const { tokenizer, framing, positions, network, output } = blueprint;
  const task = chooseTask({ id: "The model", framing }, {});
  const { articles, prepositions, otherNumber } = GRAMMARS[task.source];
  const reader = { tokenize: await loadTokenizer(tokenizer), framing, maxTokens: Infinity };
  const frame = (text: string): Framed =>
    frameSentence({ text, words: splitWords(text, task.source) }, reader, task, "A sentence");
  const random = seededRandom("trial");
  const trial: Trial = { sentences: [], pairs: [] };
  for (const text of shuffled(await ordinarySentences(task.source), random)) {
    if (trial.sentences.length - trial.pairs.length === SENTENCES) break;
    const words = splitWords(text, task.source);
    const swaps = [articles, prepositions].map(({ confusedWith }) =>
      words.flatMap((one, word) => confusedWith(plain(one.text)).map(({ text }) => ({ word, text }))),
    );
    const longest = [...words.keys()].reduce((best, word) =>
      words[word].text.length > words[best].text.length ? word : best,
    );
    swaps.push([{ word: longest, text: otherNumber(words[longest].text)?.text ?? words[longest].text }]);
    const drawn = swaps.filter(({ length }) => length > 0).map((offered) => pick(offered, random));
    const [clean, ...noisy] = [text, ...drawn.map((swap) => replaceWord(text, words[swap.word], swap.text))].map(frame);
    const fits = ({ ids, wordTokens }: Framed): boolean =>
      ids.length <= (positions.absolute?.shape[0] ?? Infinity) && wordTokens.length === words.length;
    if (![clean, ...noisy].every(fits)) continue;
    const first = trial.sentences.length;
    trial.sentences.push(clean, ...noisy);
    trial.pairs.push(...drawn.map(({ word }, index) => ({ clean: first, noisy: first + 1 + index, word })));
  }
  if (trial.pairs.length === 0) throw new UserError("This model has too few positions for an ordinary sentence.");
  return { ...trial, surprisalsOf: network.causal ? await trialSurprisals(output!, trial.sentences) : undefined };
}

/** One state at fp32. */
export interface Truth {
  /** By dimension, of the trial's own words. */
  statistics: { centre: number; deviation: number }[];
  /** By pair: as published, and standardised. */
  distances: number[][];
  /** By pair, of its noisy sentence's tokens. Only a causal model's last state has any. */
  surprisals: number[][];
}

/** How far rounding moved one pair's measures, at the most. */
export interface PairError {
  distance: number;
  /** In nats. */
  surprisal: number;
}

function distancesOf(
  { sentences, pairs }: Trial,
  statistics: Truth["statistics"],
  states: readonly Matrix[],
): number[][] {
  const last = (sentence: number, word: number): Float32Array =>
    row(states[sentence], lastToken(sentences[sentence], word));
  const standardised = (sentence: number, word: number): Float32Array =>
    meanOfRows(states[sentence], sentences[sentence].wordTokens[word]).map(
      (value, i) => (value - statistics[i].centre) / statistics[i].deviation,
    );
  return pairs.map(({ clean, noisy, word }) =>
    [last, standardised].map((of) => wordDistance(of(clean, word), of(noisy, word))),
  );
}

function noisySurprisals({ sentences, pairs, surprisalsOf }: Trial, states: readonly Matrix[]): number[][] {
  return pairs.map(({ noisy }) => surprisalsOf!(sentences[noisy], states[noisy]));
}

export function truthOf(trial: Trial, states: readonly Matrix[], isLast: boolean): Truth {
  const words = trial.sentences.flatMap(({ wordTokens }, sentence) =>
    wordTokens.map((tokens) => meanOfRows(states[sentence], tokens)),
  );
  const statistics = tabulate(states[0].columns, (i) => {
    const centre = mean(words.map((values) => values[i]));
    return { centre, deviation: Math.sqrt(mean(words.map((values) => (values[i] - centre) ** 2))) || 1 };
  });
  const surprisals = isLast && trial.surprisalsOf ? noisySurprisals(trial, states) : [];
  return { statistics, distances: distancesOf(trial, statistics, states), surprisals };
}

export function pairErrors(trial: Trial, truth: Truth, states: readonly Matrix[]): PairError[] {
  const largest = (own: number[] = [], exact: number[]): number =>
    Math.max(0, ...own.map((value, index) => Math.abs(value - exact[index])));
  const surprisals = truth.surprisals.length > 0 ? noisySurprisals(trial, states) : [];
  return distancesOf(trial, truth.statistics, states).map((own, pair) => ({
    distance: largest(own, truth.distances[pair]),
    surprisal: largest(surprisals[pair], truth.surprisals[pair]),
  }));
}

export function onlyPairs(trial: Trial, truths: readonly Truth[], chosen: number[]): [Trial, Truth[]] {
  const { sentences, pairs } = trial;
  const ofChosen = (byPair: number[][]): number[][] => (byPair.length > 0 ? chosen.map((pair) => byPair[pair]) : []);
  return [
    {
      ...trial,
      sentences: chosen.flatMap((pair) => [sentences[pairs[pair].clean], sentences[pairs[pair].noisy]]),
      pairs: chosen.map((pair, place) => ({ ...pairs[pair], clean: 2 * place, noisy: 2 * place + 1 })),
    },
    truths.map((truth) => ({ ...truth, distances: ofChosen(truth.distances), surprisals: ofChosen(truth.surprisals) })),
  ];
}
