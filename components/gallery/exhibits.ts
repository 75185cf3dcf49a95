import type { SentenceView } from "../../lib/state/sentence-link.ts";

export interface Exhibit {
  title: string;
  /** What to look for. exhibits.test.ts checks each claim against the default model. */
  text: string;
  view: Partial<SentenceView> & { clean: string; noisy: string };
  /** The corpus page's link to the same pattern. */
  corpus?: string;
}

export const EXHIBITS = {
  repaired: {
    title: "An error that all but vanishes",
    text: "“a” and “an” mean the same, so the context has only to agree on the spelling. No replacement is repaired as fully.",
    view: { clean: "We found an old red bicycle.", noisy: "We found a old red bicycle." },
    corpus: "error=article",
  },
  grammatical: {
    title: "An error that is none",
    text: "“the” for “a” leaves good English with another meaning. The probe still objects, but the encoder keeps the two words well apart.",
    view: { clean: "He bought a bicycle for his sister.", noisy: "He bought the bicycle for his sister." },
    corpus: "error=article",
  },
  control: {
    title: "Context draws any two words together",
    text: "“my” is no error here, and no probe flags it. Its curve falls all the same, which is why a study needs a control.",
    view: { clean: "I saw an elephant at the zoo.", noisy: "I saw my elephant at the zoo." },
    corpus: "error=article&distance=word",
  },
  number: {
    title: "The numeral gives it away",
    text: "The embedding cannot know that “student” is wrong; one layer of context can. Most Robustness Heads look straight at “Three”.",
    view: { clean: "Three students asked a question.", noisy: "Three student asked a question.", attention: "words" },
    corpus: "error=nounnum",
  },
  verb: {
    title: "The verb chooses its preposition",
    text: "“depends” allows one preposition only. The heads look at the verb, and the wrong word ends close to the right one.",
    view: { clean: "Everything depends on the weather.", noisy: "Everything depends of the weather." },
    corpus: "error=prep",
  },
  cheat: {
    title: "A probe that needs no context",
    text: "This error is “noticed” at the embedding, before any layer has run: the probe has only learned to distrust “a”.",
    view: { clean: "It was the best day of the year.", noisy: "It was a best day of the year." },
    corpus: "error=article",
  },
  masked: {
    title: "Repair survives its Robustness Heads",
    text: "With the strongest head of every layer masked, the distance grows but most of the gap still closes. The work is shared.",
    view: {
      clean: "We waited an hour for the bus.",
      noisy: "We waited a hour for the bus.",
      mask: [8, 8, 2, 8, 2, 1].map((head, index) => ({ layer: index + 1, head })),
    },
    corpus: "error=article&measure=robustnessShare",
  },
  missing: {
    title: "A word that is not there",
    text: "A missing word has no state, so we follow its neighbour. That curve starts at 0 and rises, as the gap makes itself felt.",
    view: { clean: "They live in a small village.", noisy: "They live in small village." },
  },
} satisfies Record<string, Exhibit>;
