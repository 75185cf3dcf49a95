import type { SentenceView } from "../../lib/site/links/sentence-link.ts";

export interface Exhibit {
  title: string;
  /** What to look for. exhibits.test.ts checks each claim against the real model. */
  text: string;
  view: Partial<SentenceView> & { clean: string; noisy: string };
  /** The corpus page's link to the same pattern. */
  corpus?: string;
}

export const EXHIBITS = {
  verb: {
    title: "The verb chooses its preposition",
    text: "“depends” allows one preposition only. The probe notices at layer 1, the heads look at the verb, and the wrong word ends far nearer the right one than any control does.",
    view: { clean: "Everything depends on the weather.", noisy: "Everything depends of the weather." },
    corpus: "error=prep",
  },
  unseen: {
    title: "Repaired, though no probe sees it",
    text: "“a” and “an” mean the same, so the error all but vanishes. Yet the article probe never tells “a apple” from a correct “a”.",
    view: { clean: "She ate an apple in the garden.", noisy: "She ate a apple in the garden." },
  },
  number: {
    title: "One layer of context gives it away",
    text: "The embedding cannot know that “student” is wrong; one layer of context can. Special tokens take more of the heads’ attention than any word does, and here “Three” comes next.",
    view: { clean: "Three students asked a question.", noisy: "Three student asked a question.", attention: "words" },
    corpus: "error=nounnum",
  },
  grammatical: {
    title: "An error that is none",
    text: "“a” for “the” leaves good English with another meaning. The calibrated probe lets it pass, and its distance falls no further than a control’s.",
    view: { clean: "He bought the bicycle.", noisy: "He bought a bicycle." },
  },
  cheat: {
    title: "A probe that needs no context",
    text: "The same pair, as published. It is now “noticed” at the embedding, before any layer has run: the paper’s probe has only learned to distrust “a”.",
    view: { clean: "He bought the bicycle.", noisy: "He bought a bicycle.", published: true },
    corpus: "error=article&published=1",
  },
  control: {
    title: "As published, any two words converge",
    text: "“my” is no error here. By the paper’s distance it still closes most of the gap, and jumps back at the last layer. Switch “As published” off, and it closes under a quarter.",
    view: { clean: "She ate an apple in the garden.", noisy: "She ate my apple in the garden.", published: true },
    corpus: "error=article&published=1&distance=word",
  },
  masked: {
    title: "Six heads do half of the repair",
    text: "With the Robustness Head of every layer masked, the wrong word ends almost three times as far from the right one. The other 42 heads still close a third of the gap.",
    view: {
      clean: "Everything depends on the weather.",
      noisy: "Everything depends of the weather.",
      mask: [1, 6, 1, 1, 6, 8].map((head, index) => ({ layer: index + 1, head })),
    },
  },
  missing: {
    title: "A word that is not there",
    text: "A missing word has no state, so we follow its neighbour. That curve starts at 0 and rises, as the gap makes itself felt.",
    view: { clean: "They live in a small village.", noisy: "They live in small village." },
  },
  close: {
    title: "The same translation, by a hair",
    text: "Both sentences give “Viele Menschen leben hier noch immer.”, so no score would see a difference. The damage does: “Völker”, nations, rises from almost nothing to a close second.",
    view: { clean: "Many people still live here.", noisy: "Many peoples still live here.", translate: true },
  },
  leak: {
    title: "The error moves next door",
    text: "Patch each word with its clean state. At first only “student” matters. By the last layer the verb holds more of the damage than the noun does, so repairing the noun would come too late.",
    view: { clean: "Three students asked a question.", noisy: "Three student asked a question.", translate: true },
  },
  late: {
    title: "The surprise comes a word late",
    text: "A decoder-only model cannot see ahead, and “a” is the very word that it expects. Nothing is repaired there. The surprisal of “apple” then rises from 2 nats to 9.",
    view: { model: "distilgpt2", clean: "She ate an apple in the garden.", noisy: "She ate a apple in the garden." },
  },
  ahead: {
    title: "Reading both ways, it repairs on the spot",
    text: "The same pair. BERT was never taught to translate, but it sees “apple” from the start. Its “a” closes over three quarters of the gap to “an”, and no control closes a third.",
    view: {
      model: "bert-base-cased",
      clean: "She ate an apple in the garden.",
      noisy: "She ate a apple in the garden.",
    },
  },
} satisfies Record<string, Exhibit>;
