import { GRAMMARS } from "../../text/grammars.ts";
import type { DrawnRule, EditOf } from "../error-rule.ts";
import { controlsOfWord } from "./shared/swaps.ts";

type Move = EditOf<"moved">;

export const wordOrder: DrawnRule<Move> = {
  kind: "moved",
  kindOf: ({ tags }, word) => (tags[word] === "PUNCT" ? null : `<${tags[word]}>`),
  nameOf: ({ tags }, { word, place }) => `${tags[word]} too ${place > word ? "late" : "early"}`,
  // Few words have a second right place. The others stay put while a word that they would pass is changed.
  controls(sentence, { word, place }) {
    const moves = GRAMMARS[sentence.language].order
      .rightPlaces(sentence, word)
      .filter((right) => right !== place)
      .map((right): Move => ({ kind: "moved", word, place: right }));
    return moves.length > 0 ? moves : controlsOfWord(sentence, word + Math.sign(place - word));
  },
  edits: (sentence, word) =>
    GRAMMARS[sentence.language].order
      .wrongPlaces(sentence, word)
      .map((place) => ({ edit: { kind: "moved", word, place }, weight: 1 })),
  hint: () => "No word that learners put in the wrong place, such as an adverb or an adjective, in this sentence.",
  covers: ({ tags }, { word }) => tags[word] !== "PUNCT",
  isSure: (sentence, { word, place }) => GRAMMARS[sentence.language].order.isSure(sentence, word, place),
};
