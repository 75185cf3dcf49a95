import type { TaskKind } from "../../lib/model/task.ts";
import { modelKind, type SentenceState } from "../../lib/site/stores/sentence/sentence.ts";

interface Stop {
  /** The id of the part of the page that it is about. */
  part: string;
  /** It names no colour, and no light or dark, since those change with the theme. */
  text(state: SentenceState): string;
  /** Set on arrival. */
  mask?: "none" | "robustness";
  translate?: true;
}

const LAYERS: Record<TaskKind, string> = {
  translate: "the encoder’s layers.",
  causal: "its layers. It cannot look ahead, so “Read at” lets you compare a later word instead.",
  masked: "its layers.",
};

/** Each takes the words that start its first sentence. */
const OUTCOMES: Record<TaskKind, (the: string) => string> = {
  translate: (the) =>
    `${the} decoder now translates both sentences. The damage is how far its expectations move, and the maps show which words carry that, and which heads hold it down.`,
  causal: (the) =>
    `${the} curves show how much each word surprises the model: the higher, the less it expected that word. “Trace” shows which words carry the error on, and which heads hold it down.`,
  masked: () => "This model cannot tell us, since it only reads, and writes nothing that the error could damage.",
};

export const STOPS: Stop[] = [
  {
    part: "sentence",
    text: (state) =>
      `The model reads two sentences that differ in one word. All that follows compares the wrong word with the right one, as both pass through ${LAYERS[modelKind(state)]}`,
  },
  {
    part: "probe",
    text: ({ compared }) =>
      `A probe is a small classifier that looks for errors in a layer’s output. ${
        compared
          ? "Each variant has its own. A solid curve is its score for the wrong word, and a dotted one for the right word: the further right, the surer it is of an error."
          : "Read down the wrong word’s column: the more a cell stands out from the page, the surer the probe is. The first column is the right word, for comparison."
      }`,
  },
  {
    part: "distance",
    text: ({ compared }) =>
      `${compared ? "Each variant’s solid curve" : "The solid curve"} is how unlike the two words are to the model, from 0 to 1. Dotted curves are for controls, correct words in the same place, which context may bring nearer too. Only a fall clearly beyond theirs counts as repair.`,
  },
  {
    part: "heads",
    text: ({ compared }) =>
      `Each cell is an attention head, and shows how much further from the right word we end up without it. A dot marks each layer’s strongest: its Robustness Head.${compared ? " There is a map for each variant, and a third for their difference." : ""}`,
  },
  {
    part: "attention",
    text: ({ compared }) =>
      `These are the kinds of word that those heads read while they work on the error${compared ? ": in each variant, and then the difference" : ""}.`,
    mask: "none",
  },
  {
    part: "distance",
    text: ({ compared }) =>
      `${
        compared
          ? "Now the first variant’s Robustness Heads are switched off, in both. The dashed curves are the variants as they were."
          : "Now the Robustness Heads are switched off. The dashed curve is the model as it was, and the column beside it is the change."
      }`,
    mask: "robustness",
  },
  {
    part: "second-half",
    text: (state) =>
      `Does any of it matter? ${OUTCOMES[modelKind(state)](state.compared ? "For the first variant, the" : "The")} Try other heads, and sentences of your own.`,
    mask: "none",
    translate: true,
  },
];
