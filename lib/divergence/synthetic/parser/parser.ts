import { z } from "zod";
import { parseVersioned } from "../../../base/parse.ts";
import { scorerOf, sparseWeights, type SparseWeights } from "../../../text/tagger/perceptron.ts";
import type { TaggedWords } from "../../../text/tags.ts";
import { bestMove, MOVES, ParserState } from "./state.ts";

/** Gives each word's head. The tree has no labels, and its arcs never cross. */
export type Parser = (sentence: TaggedWords) => number[];

export const PARSER_VERSION = 1;

const parserFile = sparseWeights.safeExtend({
  version: z.literal(PARSER_VERSION),
  credit: z.string(),
  /** The share of its test set's words that get the right head (UAS). */
  attachment: z.number().min(0).max(1),
});

export type ParserFile = z.infer<typeof parserFile>;

export function readParser(json: unknown): Parser {
  return parserOf(parseVersioned(parserFile, PARSER_VERSION, json, "The parser file"));
}

/** Parses greedily, in time linear in the words. */
export function parserOf(weights: SparseWeights): Parser {
  const score = scorerOf(weights, MOVES.length);
  return (sentence) => {
    const state = new ParserState(sentence);
    for (let moves = state.allowedMoves(); moves.length > 0; moves = state.allowedMoves()) {
      state.apply(bestMove(score(state.features()), moves));
    }
    return state.heads;
  };
}
