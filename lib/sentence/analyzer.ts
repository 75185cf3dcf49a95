import { mapValues } from "../base/arrays.ts";
import { UserError } from "../base/errors.ts";
import { interventionFor } from "../model/ablation.ts";
import type { Framed } from "../model/encoding.ts";
import { PassCache } from "../model/engine/pass-cache.ts";
import type { Sequence } from "../model/engine/sequence.ts";
import { checkLength } from "../model/framing.ts";
import { canonicalMasking, type Mask } from "../model/mask.ts";
import { frameText } from "../model/model.ts";
import type { Continuation, ContinueOptions } from "../model/predict/continuation.ts";
import { type Alignment, alignWords, type Difference } from "../text/align.ts";
import { applyEdits, keepsWordsApart, placeAfter, withEdits, type WordEdit } from "../text/edit.ts";
import { type Sentence, tagSentence } from "../text/sentence.ts";
import { severalSentencesHint } from "../text/several-sentences.ts";
import { textsOf } from "../text/words.ts";
import { type Analysis, ANALYSIS_VERSION, type AnalysisRequest, type Measures } from "./analysis.ts";
import { controlEdits, type ControlWord, whyNoControl } from "./controls.ts";
import { type FramedControl, measureControl, type MeasuredControl, measurePair, type PairPasses } from "./measures.ts";
import { isSeen } from "./measures/controls.ts";
import { withPredictions } from "./measures/surprisal.ts";
import { standardisedFor } from "./measures/word-statistics.ts";
import { type ReadPlace, readPlaces } from "./read-places.ts";
import { type Setup, summarizeModel } from "./setup.ts";

const KEPT_SENTENCES = 2;
/** Bounds the memory of a pair with many errors. */
const CONTROLS_AT_ONCE = 8;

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

type ControlRequest = Pick<AnalysisRequest, "control" | "controlled">;

/** A control's sentence, and which error it stands in for. */
export type PlacedControl = FramedControl & Framed & Pick<Sentence, "words"> & { error: number; edit: WordEdit };

/** The user's control word, and the error that it is for. */
function ownControl(
  { control, controlled }: ControlRequest,
  differences: readonly Difference[],
): { followed: number; typed?: string } {
  return {
    followed: Math.min(controlled ?? 0, differences.length - 1),
    typed: controlled === null ? undefined : control?.trim(),
  };
}

/** Analyses pairs of sentences, reusing what the last few have in common with the next. */
export class SentenceAnalyzer {
  private readonly passes: PassCache;
  /** The last few that were read, the newest first. */
  private sentences: (Sentence & Framed)[] = [];

  constructor(readonly setup: Setup) {
    this.passes = new PassCache(setup.model.encoder);
  }

  async analyze(request: AnalysisRequest): Promise<Analysis> {
    const { model, probes } = this.setup;
    const masking = canonicalMasking(request);
    const { mask } = masking;
    const maskBoth = request.maskBoth ?? false;
    const { means } = await interventionFor(this.setup, masking);
    const clean = this.readClean(request);
    const typedNoisy = this.read(request.noisy, "The noisy sentence");
    const alignment = alignWords(textsOf(clean.words), textsOf(typedNoisy.words), clean);
    const { cleanOf } = alignment;
    const differences = withEdits(alignment, clean);
    const tags = cleanOf.map((word, index) => (word === null ? typedNoisy.tags[index] : clean.tags[word]));
    const noisy = { ...typedNoisy, tags };
    const standardised = await standardisedFor(this.setup);

    const { followed, typed } = ownControl(request, differences);
    const places = readPlaces(alignment, { clean: clean.words, noisy: noisy.words }, request.after);
    const controls = this.controlsFor(request, clean, alignment, places);

    const swept = places.map((place) => noisy.wordTokens[place.noisy]);
    const masks: Mask[] = mask.length > 0 ? [mask, []] : [[]];
    const isUnspelt = controls.some(({ typed, unknownWords, edit }) => typed && unknownWords.includes(edit.word));
    const measured = masks.map((): MeasuredControl[][] => differences.map(() => []));
    let pairs: PairPasses[];
    // The pair goes with each group of controls, since the cache keeps only what was lately asked for.
    do {
      const group = controls.splice(0, CONTROLS_AT_ONCE);
      const passes = await this.passes.encode(
        masks.flatMap((heads): Sequence[] => [
          { ids: clean.ids, mask: maskBoth ? heads : [], means, read: clean.wordTokens.flat() },
          { ids: noisy.ids, mask: heads, means, swept, read: noisy.wordTokens.flat() },
          ...group.map(({ ids, wordTokens, word }) => ({
            ...{ ids, mask: heads, means },
            ...{ swept: [wordTokens[word]], read: wordTokens[word] },
          })),
        ]),
      );
      pairs = masks.map((heads, index) => {
        const [ofClean, ofNoisy, ...ofControls] = passes.splice(0, 2 + group.length);
        const pair = { clean: { ...clean, ...ofClean }, noisy: { ...noisy, ...ofNoisy }, mask: heads, standardised };
        group.forEach((control, place) =>
          measured[index][control.error].push(measureControl(pair, { ...control, ...ofControls[place] })),
        );
        return pair;
      });
    } while (controls.length > 0);
    // The last passes are the unmasked ones.
    const seen = measured
      .at(-1)!
      .map((own) => own.map(({ standardised }) => model.manifest.kind !== "causal" || isSeen(standardised.distance)));
    const byMask: Measures[] = [];
    for (const [index, pair] of pairs.entries()) {
      const own = measurePair(pair, differences, places, measured[index], seen, probes);
      byMask.push(model.predictor ? await withPredictions(own, pair, model.predictor) : own);
    }
    const [measures, unmasked = null] = byMask;
    const controlHint = typed ? whyNoControl(typed, clean, differences[followed]) : null;

    return {
      version: ANALYSIS_VERSION,
      model: summarizeModel(this.setup),
      clean: clean.text,
      noisy: noisy.text,
      ...masking,
      maskBoth,
      words: noisy.words.map((word, index) => ({ ...word, tag: tags[index], cleanWord: cleanOf[index] })),
      cleanWords: clean.words.map((word, index) => ({ ...word, tag: clean.tags[index] })),
      ids: [...noisy.ids],
      probeQuality: mapValues(probes, ({ quality }) => quality),
      hints: [
        ...samenessHint(clean, noisy, differences.length),
        ...unknownWordsHint([clean, noisy]),
        ...(controlHint ? [controlHint] : []),
        ...(isUnspelt ? [`The model cannot spell the control “${typed}”, and reads <unk> there.`] : []),
        ...severalSentencesHint(clean.text, noisy.text),
      ],
      ...measures,
      unmasked,
    };
  }

  /** How a causal model goes on from each sentence, under the mask as `analyze` applies it. */
  async continue(
    request: Pick<AnalysisRequest, "clean" | "noisy" | "mask" | "ablation" | "maskBoth">,
    { pause }: Pick<ContinueOptions, "pause"> = {},
  ): Promise<Record<"clean" | "noisy", Continuation>> {
    const { manifest, predictor } = this.setup.model;
    if (!predictor)
      throw new UserError(`${manifest.id} does not predict the next word, so it cannot go on from a sentence.`);
    const intervention = await interventionFor(this.setup, request);
    const sequences = [
      { ...(request.maskBoth && intervention), ids: this.readClean(request).ids },
      { ...intervention, ids: this.read(request.noisy, "The noisy sentence").ids },
    ];
    const [clean, noisy] = await predictor.continue(sequences, { passes: await this.passes.encode(sequences), pause });
    return { clean, noisy };
  }

  /** Splits, tags and tokenizes a sentence. `what` starts the message if it is empty or too long. */
  read(text: string, what: string): Sentence & Framed {
    const sentence = this.sentences.find((kept) => kept.text === text) ?? this.readAnew(text, what);
    this.sentences = [...new Set([sentence, ...this.sentences])].slice(0, KEPT_SENTENCES);
    return sentence;
  }

  /** The clean sentence, with the user's corrections of its tags. */
  readClean({ clean, tags: corrected = {} }: Pick<AnalysisRequest, "clean" | "tags">): Sentence & Framed {
    const sentence = this.read(clean, "The clean sentence");
    return { ...sentence, tags: sentence.tags.map((tag, word) => corrected[word] ?? tag) };
  }

  /** The clean sentence with each control that a request calls for. */
  controlsFor(
    request: ControlRequest,
    clean: Sentence,
    alignment: Alignment,
    places?: readonly ReadPlace[],
  ): PlacedControl[] {
    const differences = withEdits(alignment, clean);
    const { controlled } = request;
    const { followed, typed } = ownControl(request, differences);
    return differences.flatMap((difference, error) =>
      controlled === undefined || (controlled !== null && error === followed)
        ? controlEdits(clean, difference, error === followed ? typed : undefined)
            // A later word that a control itself changes is not the same word.
            .filter(({ edit }) => !places?.[error].after || edit.kind === "extra" || edit.word !== places[error].clean)
            .flatMap((word) => this.frameControl(clean, (places?.[error] ?? difference).clean, word))
            .map((one) => ({ ...one, error }))
        : [],
    );
  }

  /** The clean sentence with a control. Nothing if that is too long, or its words no longer line up. */
  private frameControl(
    clean: Sentence,
    cleanWord: number,
    control: ControlWord & { edit: WordEdit },
  ): Omit<PlacedControl, "error">[] {
    if (!keepsWordsApart(clean, [control.edit])) return [];
    try {
      const framed = frameText(this.setup, applyEdits(clean, [control.edit]));
      return [{ ...framed, ...control, cleanWord, word: placeAfter(control.edit, cleanWord) }];
    } catch (error) {
      if (error instanceof UserError) return [];
      throw error;
    }
  }

  private readAnew(text: string, what: string): Sentence & Framed {
    const { model, task, tagger } = this.setup;
    checkLength(text, what);
    const sentence = tagSentence(text, tagger);
    return { ...sentence, ...model.frame(sentence, task, what) };
  }
}
