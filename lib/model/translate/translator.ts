import { UserError } from "../../base/errors.ts";
import { MAX_BEAMS } from "../../base/limits.ts";
import type { Matrix } from "../../base/matrix.ts";
import { interventionFor } from "../ablation.ts";
import { encodeByLength } from "../engine/by-length.ts";
import type { DecoderCache } from "../engine/decoder/cache.ts";
import type { Decoder } from "../engine/decoder/decoder.ts";
import type { Sequence } from "../engine/sequence.ts";
import type { Masking } from "../mask.ts";
import { frameText, type ModelAtTask } from "../model.ts";
import type { Generation } from "../pack/decoder-manifest.ts";
import { planBatches } from "./batches.ts";
import { type Forcing, forcingFor, releaseForcing } from "./forcing.ts";
import { choicesPerBeam, Search } from "./search.ts";
import { toTranslation, type Translation } from "./translation.ts";

export interface TranslationRequest extends Masking {
  text: string;
}

export interface TranslateOptions {
  /** 1 is the greedy search. If left out, the checkpoint's own number. */
  beams?: number;
  /** An abort rejects with the signal's reason, before the next step. */
  signal?: AbortSignal;
  /** After each step, a request's leading beam, which may change its earlier words. The last call has its result. */
  onPartial?: (index: number, soFar: Translation) => void;
  /** Called once for each request, as it finishes. */
  onDone?: (index: number) => void;
  /** Awaited before each step of the decoder, when no run is in flight. */
  onStep?: () => Promise<void> | void;
}

function dropSentence(cache: DecoderCache, open: unknown[], place: number): void {
  cache.drop(place);
  open[place] = open[open.length - 1];
  open.pop();
}

/** Translates between one pair of languages. It loads nothing, so another pair costs only another of these. */
export class Translator {
  /** The checkpoint's settings for this target language. */
  readonly generation: Generation;

  constructor(
    readonly setup: ModelAtTask,
    readonly decoder: Decoder,
  ) {
    const { id, revision, framing } = setup.model.manifest;
    const { target } = setup.task;
    const { manifest } = decoder;
    if (manifest.revision !== revision) {
      throw new UserError(
        `The decoder of ${id} is from another revision than its encoder. Remove the model and add it again.`,
      );
    }
    const generation = manifest.generationByTarget[target] ?? manifest.generation;
    this.generation = manifest.startsWithTag ? { ...generation, forcedFirst: framing.sources[target][0] } : generation;
  }

  /** Frees the decoder, for every translator that shares it. */
  async release(): Promise<void> {
    await releaseForcing(this.decoder);
    await this.decoder.release();
  }

  /** What measures the damage to a translation. The first call loads it. */
  async forcing(): Promise<Forcing> {
    return { ...(await forcingFor(this.setup.model, this.decoder)), start: this.generation.start };
  }

  /** The encoder's ids. Throws a UserError, which starts with `what`, if the text is empty or too long. */
  read(text: string, what = "The sentence"): number[] {
    return frameText(this.setup, text, what).ids;
  }

  /** Translates in batches of like length. The result is in the given order. */
  async translate(requests: readonly TranslationRequest[], options: TranslateOptions = {}): Promise<Translation[]> {
    const sequences: Sequence[] = [];
    for (const [index, request] of requests.entries()) {
      const intervention = await interventionFor(this.setup, request);
      sequences.push({
        ...intervention,
        ids: this.read(request.text, requests.length > 1 ? `Sentence ${index + 1}` : undefined),
      });
    }
    const lengths = sequences.map(({ ids }) => ids.length);
    return this.search(lengths, (batch) => this.begin(batch.map((index) => sequences[index])), options);
  }

  /** Translates from a last state of the encoder, however it was made. */
  async translateState(state: Matrix, options: TranslateOptions = {}): Promise<Translation> {
    return (await this.search([state.rows], () => this.decoder.begin([state]), options))[0];
  }

  /** `begin` starts the batch of the sources at some places. */
  private async search(
    lengths: number[],
    begin: (places: number[]) => Promise<DecoderCache>,
    options: TranslateOptions,
  ): Promise<Translation[]> {
    const { beams = this.generation.beams, signal, onPartial, onDone, onStep } = options;
    if (!Number.isInteger(beams) || beams < 1 || beams > MAX_BEAMS) {
      throw new UserError(`Cannot search with ${beams} beams. Give a whole number from 1 to ${MAX_BEAMS}.`);
    }
    const generation = { ...this.generation, beams };
    const translations = new Array<Translation>(lengths.length);
    for (const batch of planBatches(lengths, beams, this.decoder.manifest.network)) {
      signal?.throwIfAborted();
      const cache = await begin(batch);
      const open = batch.map((index) => ({ index, search: new Search(generation) }));
      while (open.length > 0) {
        await onStep?.();
        signal?.throwIfAborted();
        const width = Math.max(...open.map(({ search }) => search.width));
        const inputs = open.map(({ search }) => search.inputs(width));
        const predictions = await this.decoder.step(cache, inputs, choicesPerBeam(generation));
        signal?.throwIfAborted();
        // Backwards, since the last sentence takes the place of a finished one.
        for (let place = open.length - 1; place >= 0; place--) {
          const { index, search } = open[place];
          search.advance(predictions[place]);
          if (onPartial || search.width === 0) {
            translations[index] = toTranslation(search.best, this.decoder.detokenize, this.setup.task.target);
            onPartial?.(index, translations[index]);
          }
          if (search.width > 0) continue;
          onDone?.(index);
          dropSentence(cache, open, place);
        }
      }
    }
    return translations;
  }

  /** The probability of each of a given translation's `ids`, after the start token and those before it. */
  async force(requests: readonly { text: string; ids: readonly number[] }[]): Promise<number[][]> {
    const sequences = requests.map(({ text }): Sequence => ({ ids: this.read(text), mask: [] }));
    const results = requests.map((): number[] => []);
    const lengths = sequences.map(({ ids }) => ids.length);
    for (const open of planBatches(lengths, 1, this.decoder.manifest.network)) {
      const cache = await this.begin(open.map((index) => sequences[index]));
      for (let step = 0; open.length > 0; step++) {
        const inputs = open.map((index) => {
          const { ids } = requests[index];
          return [{ token: ids[step - 1] ?? this.generation.start, parent: 0, named: [ids[step]] }];
        });
        const predictions = await this.decoder.step(cache, inputs, 1);
        for (let place = open.length - 1; place >= 0; place--) {
          const [{ ids }, [{ logits, logTotal }]] = [requests[open[place]], predictions[place]];
          if (results[open[place]].push(Math.exp(logits.get(ids[step])! - logTotal)) === ids.length) {
            dropSentence(cache, open, place);
          }
        }
      }
    }
    return results;
  }

  private async begin(sequences: Sequence[]): Promise<DecoderCache> {
    const encodings = await encodeByLength(this.setup.model.encoder, sequences);
    return this.decoder.begin(encodings.map(({ states }) => states[states.length - 1]));
  }
}
