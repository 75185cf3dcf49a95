import type { OnProgress } from "../../../base/progress.ts";
import { type Random, seededRandom, shuffled } from "../../../base/random.ts";
import { Perceptron, type SparseWeights } from "../../../text/tagger/perceptron.ts";
import type { TaggedWords } from "../../../text/tags.ts";
import type { Parser } from "./parser.ts";
import { bestMove, MOVES, ParserState } from "./state.ts";

export interface ParsedWords extends TaggedWords {
  heads: number[];
}

const EPOCHS = 6;
const FEATURE_DROPOUT = 0.1;
const MAX_WEIGHTS = 60_000;

export function trainParser(sentences: ParsedWords[], onProgress?: OnProgress): SparseWeights {
  const random = seededRandom("parser");
  const perceptron = new Perceptron(MOVES.length);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const sentence of shuffled(sentences, random)) learnSentence(perceptron, sentence, epoch > 0, random);
    onProgress?.({ stage: "Training the parser", done: epoch + 1, total: EPOCHS, unit: "items" });
  }
  return perceptron.largest(MAX_WEIGHTS);
}

/** By following its own wrong guesses, it learns to make the best of them. */
function learnSentence(perceptron: Perceptron, sentence: ParsedWords, followGuess: boolean, random: Random): void {
  const state = new ParserState(sentence);
  for (let moves = state.allowedMoves(); moves.length > 0; moves = state.allowedMoves()) {
    const features = state.features().filter(() => random() >= FEATURE_DROPOUT);
    const scores = perceptron.score(features);
    const costs = moves.map((move) => state.cost(move, sentence.heads));
    const cheapest = moves.filter((_, index) => costs[index] === Math.min(...costs));
    const [truth, guess] = [bestMove(scores, cheapest), bestMove(scores, moves)];
    perceptron.learn(features, truth, guess);
    state.apply(followGuess ? guess : truth);
  }
}

/** The unlabelled attachment score, with punctuation. */
export function attachmentScore(parse: Parser, sentences: ParsedWords[]): number {
  const hits = sentences.flatMap((sentence) => parse(sentence).map((head, word) => head === sentence.heads[word]));
  return hits.filter(Boolean).length / hits.length;
}
