import fc from "fast-check";
import { expect, test } from "vitest";
import type { Tag } from "../../../text/tags.ts";
import { headsOfWords, unbrokenSubtrees } from "../../../text/tree.ts";
import { splitWords } from "../../../text/words.ts";
import { parserOf } from "./parser.ts";
import { ParserState } from "./state.ts";
import { attachmentScore, trainParser } from "./train.ts";

function parseBy(length: number, choose: (state: ParserState, moves: number[]) => number) {
  const state = new ParserState({ words: Array(length).fill("a"), tags: Array(length).fill("X") });
  for (let moves = state.allowedMoves(); moves.length > 0; moves = state.allowedMoves()) {
    state.apply(choose(state, moves));
  }
  return state.heads;
}

test("the costs of a parse's moves add up to its wrong heads", () => {
  const property = fc.property(fc.integer({ min: 1, max: 12 }), fc.infiniteStream(fc.nat()), (length, draws) => {
    const anyOf = (moves: number[]) => moves[draws.next().value % moves.length];
    const gold = parseBy(length, (_, moves) => anyOf(moves));
    let cost = 0;
    const heads = parseBy(length, (state, moves) => {
      const move = anyOf(moves);
      cost += state.cost(move, gold);
      return move;
    });
    expect(heads.filter((head) => head === -1)).toHaveLength(1);
    expect(cost).toBe(heads.filter((head, word) => head !== gold[word]).length);
  });
  fc.assert(property, { seed: 1 });
});

test("a trained parser attaches words that it has not seen", () => {
  const tags: Tag[] = ["DET", "NOUN", "VERB", "DET", "ADJ", "NOUN"];
  const tree = (text: string) => ({ words: text.split(" "), tags, heads: [1, 2, -1, 5, 5, 2] });
  const parse = parserOf(trainParser(Array(5).fill(tree("the cat saw a red bird"))));
  expect(attachmentScore(parse, [tree("a dog ate my new hat")])).toBe(1);
});

test("a treebank's tokens are joined and split into our words", () => {
  // do, n't, pay, 3.5
  const tokens = [
    { start: 0, end: 2, head: 2 },
    { start: 2, end: 5, head: 2 },
    { start: 6, end: 9, head: -1 },
    { start: 10, end: 13, head: 2 },
  ];
  const words = splitWords("don't pay 3.5");
  expect(headsOfWords(words, tokens)).toEqual([1, -1, 1, 2, 2]);
  for (const head of [0, 9, NaN]) expect(headsOfWords(words, tokens.with(2, { ...tokens[2], head }))).toBeNull();
});

test("a subtree that another word interrupts is left out", () => {
  expect(unbrokenSubtrees([1, 2, -1, 4, 1])).toEqual([
    { start: 0, end: 1 },
    { start: 3, end: 4 },
    { start: 3, end: 5 },
  ]);
});
