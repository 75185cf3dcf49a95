import type { Framed } from "../analysis/encoding.ts";
import { canonicalMask, checkMask, type Mask } from "../analysis/mask.ts";
import { mapValues } from "../arrays.ts";
import type { Sequence } from "../engine/batch.ts";
import { checkLength, type Direction } from "../engine/framing.ts";
import type { Model } from "../engine/model.ts";
import { PassCache } from "../engine/pass-cache.ts";
import type { ProbeSet } from "../probes/probe-file.ts";
import { alignWords } from "../text/align.ts";
import { type Sentence, tagSentence } from "../text/sentence.ts";
import type { Tagger } from "../text/tagger.ts";
import { textsOf } from "../text/words.ts";
import { type Analysis, ANALYSIS_VERSION, type AnalysisRequest, type Measures, type ModelSummary } from "./analysis.ts";
import { lastTokens, measurePair } from "./measures.ts";

const KEPT_SENTENCES = 2;

/** A model, set to one pair of languages, with what we learned for them. */
export interface Setup {
  model: Model;
  direction: Direction;
  tagger: Tagger;
  /** Empty if none were trained. */
  probes: ProbeSet;
}

export function summarizeModel({ model, direction }: Pick<Setup, "model" | "direction">): ModelSummary {
  const { id, revision, precision, network } = model.manifest;
  const { layers, heads, finalNorm } = network;
  return { id, revision, precision, ...direction, layers, heads, finalNorm };
}

function samenessHint(clean: Framed, noisy: Framed, differences: number): string[] {
  if (differences === 0) return ["The two sentences have the same words. Inject an error, or edit the noisy one."];
  return String(clean.ids) === String(noisy.ids) ? ["The model reads the two sentences as the very same tokens."] : [];
}

export function unknownWordsHint(sentences: (Sentence & Framed)[]): string[] {
  const unknown = new Set(sentences.flatMap(({ words, unknownWords }) => unknownWords.map((word) => words[word].text)));
  if (unknown.size === 0) return [];
  const listed = [...unknown].slice(0, 5).map((text) => `“${text}”`);
  return [`The model cannot spell ${listed.join(", ")}${unknown.size > 5 ? " and more" : ""}: it reads <unk> there.`];
}

/** Analyses pairs of sentences, reusing what the last few have in common with the next. */
export class Analyzer {
  private readonly passes: PassCache;
  /** The last few that were read, the newest first. */
  private sentences: (Sentence & Framed)[] = [];

  constructor(readonly setup: Setup) {
    this.passes = new PassCache(setup.model.encoder);
  }

  async analyze(request: AnalysisRequest): Promise<Analysis> {
    const { model, probes } = this.setup;
    const mask = canonicalMask(request.mask ?? []);
    const maskBoth = request.maskBoth ?? false;
    checkMask(model.manifest.network, mask);
    const clean = this.read(request.clean, "The clean sentence");
    const noisy = this.read(request.noisy, "The noisy sentence");
    const { cleanOf, differences } = alignWords(textsOf(clean.words), textsOf(noisy.words), clean.language);

    const swept = differences.map((difference) => noisy.wordTokens[difference.noisy]);
    const masks: Mask[] = mask.length > 0 ? [mask, []] : [[]];
    const sequences = masks.flatMap((heads): Sequence[] => [
      { ids: clean.ids, mask: maskBoth ? heads : [], read: lastTokens(clean) },
      { ids: noisy.ids, mask: heads, swept, read: lastTokens(noisy) },
    ]);
    const passes = await this.passes.encode(sequences);
    const [measures, unmasked = null] = masks.map((heads, index): Measures => {
      const pair = { clean: { ...clean, ...passes[2 * index] }, noisy: { ...noisy, ...passes[2 * index + 1] } };
      return measurePair({ ...pair, mask: heads }, differences, clean, probes);
    });

    return {
      version: ANALYSIS_VERSION,
      model: summarizeModel(this.setup),
      clean: clean.text,
      noisy: noisy.text,
      mask,
      maskBoth,
      words: noisy.words.map((word, index) => {
        const cleanWord = cleanOf[index];
        return { ...word, tag: cleanWord === null ? noisy.tags[index] : clean.tags[cleanWord], cleanWord };
      }),
      cleanWords: clean.words.map((word, index) => ({ ...word, tag: clean.tags[index] })),
      ids: [...noisy.ids],
      probeQuality: mapValues(probes, ({ quality }) => quality),
      hints: [...samenessHint(clean, noisy, differences.length), ...unknownWordsHint([clean, noisy])],
      ...measures,
      unmasked,
    };
  }

  /** Splits, tags and tokenizes a sentence. `what` starts the message if it is empty or too long. */
  read(text: string, what: string): Sentence & Framed {
    const sentence = this.sentences.find((kept) => kept.text === text) ?? this.readAnew(text, what);
    this.sentences = [...new Set([sentence, ...this.sentences])].slice(0, KEPT_SENTENCES);
    return sentence;
  }

  private readAnew(text: string, what: string): Sentence & Framed {
    const { model, direction, tagger } = this.setup;
    checkLength(text, what);
    const sentence = tagSentence(text, tagger);
    return { ...sentence, ...model.frame(sentence, direction, what) };
  }
}
