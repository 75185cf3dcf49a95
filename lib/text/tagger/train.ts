import type { OnProgress } from "../../base/progress.ts";
import { type Random, seededRandom, shuffled } from "../../base/random.ts";
import { type TaggedWords, TAGS } from "../tags.ts";
import { TaggerPerceptron } from "./averaged-perceptron.ts";
import { type Cues, cuesOf, IDENTITY_CUES, VIEWS } from "./cues.ts";
import { advance, START, VIEW, viewsOf } from "./history.ts";
import { type Dictionary, functionWordsOf, type PartlyTagged, storeLexicon } from "./lexicon.ts";
import { type CueWeights, END_TAG, searchTags, weighed } from "./search.ts";
import type { Tagger, TaggerWeights } from "./tagger.ts";

export interface TaggerTraining {
  /** Without one, the tagger knows only the treebank's words. */
  dictionary?: Dictionary;
  epochs?: number;
  seed?: number;
  onProgress?: OnProgress;
}

interface Example {
  cues: Cues<CueWeights>[];
  tags: PartlyTagged["tags"];
}

const DEFAULT_EPOCHS = 10;
// Hiding cues at random teaches the lexicon, suffixes and contexts that a rare word has to rely on.
const CUE_DROPOUT = 0.15;
const WORD_DROPOUT = 0.15;
const MAX_WEIGHTS = 110_000;
const HIDDEN: CueWeights = [];

/**
 * A structured perceptron (Collins 2002). Each sentence comes in one or more splittings (our words, the treebank's
 * tokens), and the epochs take them in turn, so that one tagger knows both "don't" and "do", "n't".
 */
export function trainTagger(sentences: TaggedWords[][], options: TaggerTraining = {}): TaggerWeights {
  const { dictionary, epochs = DEFAULT_EPOCHS, seed = 1, onProgress } = options;
  const random = seededRandom("tagger", seed);
  const lexicon = new Map([...(dictionary?.lexicon ?? []), ...functionWordsOf(sentences.flat())]);
  const perceptron = new TaggerPerceptron();
  const exampleOf = ({ words, tags }: PartlyTagged): Example => ({
    cues: weighed(cuesOf(words, lexicon), perceptron.weightsOf),
    tags,
  });
  const examples = [...sentences, ...(dictionary?.sentences ?? []).map((sentence) => [sentence])].map((splittings) =>
    (splittings.every(({ words }) => words.join(" ") === splittings[0].words.join(" "))
      ? splittings.slice(0, 1)
      : splittings
    ).map(exampleOf),
  );
  // Drawing afresh for each cue would take most of the time.
  const draws = Float32Array.from({ length: 100_003 }, random);
  let drawn = 0;
  const draw: Random = () => draws[drawn++ % draws.length];

  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const splittings of shuffled(examples, random)) {
      const { cues, tags } = splittings[epoch % splittings.length];
      // The gaps in a partly tagged sentence are filled by the tagger, which must first know something.
      if (epoch > 0 || !tags.includes(null)) learn(perceptron, { cues: withDropout(cues, draw), tags }, cues);
    }
    onProgress?.({ stage: "Training the tagger", done: epoch + 1, total: epochs, unit: "items" });
  }
  return { lexicon: storeLexicon(lexicon), ...perceptron.largest(MAX_WEIGHTS) };
}

function withDropout(sentence: Cues<CueWeights>[], random: Random): Cues<CueWeights>[] {
  return sentence.map(({ trace, fixed, varying }) => {
    const first = random() < WORD_DROPOUT ? IDENTITY_CUES : 0;
    return {
      trace,
      fixed: fixed.filter((_, place) => place >= first && random() >= CUE_DROPOUT),
      varying: varying.map((weights) => (random() < CUE_DROPOUT ? HIDDEN : weights)),
    };
  });
}

function learn(perceptron: TaggerPerceptron, { cues, tags }: Example, allCues: Example["cues"]): void {
  perceptron.step();
  const guess = searchTags(cues);
  if (tags.every((tag, index) => tag === null || tag === TAGS[guess[index]])) return;
  const truth = tags.includes(null) ? searchTags(allCues, tags) : tags.map((tag) => TAGS.indexOf(tag!));

  let [trueHistory, guessedHistory] = [START, START];
  cues.forEach(({ trace, fixed, varying }, index) => {
    const [right, guessed] = [truth[index] ?? END_TAG, guess[index] ?? END_TAG];
    const [trueViews, guessedViews] = [viewsOf(trueHistory), viewsOf(guessedHistory)];
    if (right !== guessed) {
      for (const weights of fixed) {
        perceptron.update(weights, 0, right, 1);
        perceptron.update(weights, 0, guessed, -1);
      }
    }
    if (right !== guessed || trueViews[VIEW.all] !== guessedViews[VIEW.all]) {
      varying.forEach((weights, place) => {
        if (weights === HIDDEN) return;
        perceptron.update(weights, trueViews[VIEWS[place]], right, 1);
        perceptron.update(weights, guessedViews[VIEWS[place]], guessed, -1);
      });
    }
    trueHistory = advance(trueHistory, right, trace);
    guessedHistory = advance(guessedHistory, guessed, trace);
  });
}

export function taggingAccuracy(tag: Tagger["tag"], sentences: TaggedWords[]): number {
  const hits = sentences.flatMap(({ words, tags }) => tag(words).map((guess, index) => guess === tags[index]));
  return hits.filter(Boolean).length / hits.length;
}
