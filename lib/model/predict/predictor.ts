import { greatest } from "d3";
import { MAX_TOKENS } from "../../base/limits.ts";
import { type Matrix, rowsFrom, stack } from "../../base/matrix.ts";
import type { Encoding } from "../encoding.ts";
import { Divergences } from "../engine/decoder/divergences.ts";
import { OutputLayer, type Prediction } from "../engine/decoder/output-layer.ts";
import { Encoder } from "../engine/encoder.ts";
import { interventionOf } from "../engine/intervention.ts";
import type { Sequence } from "../engine/sequence.ts";
import { commonPrefix, isSameRow } from "../engine/token-rows.ts";
import type { Manifest, ReadFile } from "../pack/manifest.ts";
import { type Detokenizer, loadDetokenizer } from "../tokenizer/detokenizer.ts";
import { runOutputCheck } from "./check.ts";

/** Enough for a short sentence, and quick to give. */
const CONTINUED_TOKENS = 16;
/** Among so many, a first token that does not end the line is sought. */
const FIRST_CHOICES = 10;
/** Few enough that their logits stay small. */
const ROWS_AT_ONCE = 128;

/** A sentence and its last state. */
export interface Read {
  ids: readonly number[];
  state: Matrix;
}

/** The prediction after one token. */
export interface Question {
  state: Matrix;
  token: number;
  /** Tokens whose logits are wanted, however low. */
  named?: readonly number[];
}

export interface Continuation {
  /** With the space that it begins with. Empty if the model can only end the line. */
  text: string;
  ids: number[];
  /** The length limit ended it, and not the end of a sentence or of the text. */
  cut: boolean;
}

export interface ContinueOptions {
  /** By sequence, its own pass, which is then not computed again. */
  passes?: readonly Encoding[];
  /** Awaited before each token, and stops the work by throwing. */
  pause?: () => Promise<void> | void;
}

/** What compares the predictions of passes. Its encoder takes anchors. */
export interface Comparing {
  encoder: Encoder;
  divergences: Divergences;
}

export function likeliest({ logits }: Prediction): number {
  return greatest(logits, ([, logit]) => logit)![0];
}

/** The likeliest first. */
export function ranked({ logits }: Prediction): number[] {
  return [...logits.keys()].sort((a, b) => logits.get(b)! - logits.get(a)!);
}

/** A token that was neither named nor among the likeliest counts as having none. */
export function chanceOf({ logits, logTotal }: Prediction, token: number): number {
  return Math.exp((logits.get(token) ?? -Infinity) - logTotal);
}

/** What a causal model expects next. */
export class Predictor {
  /** The next analysis shares most of its states with this one. */
  private readonly known = new WeakMap<Matrix, number[]>();
  private loading?: Promise<Comparing>;

  private constructor(
    private readonly manifest: Manifest,
    private readonly read: ReadFile,
    private readonly encoder: Encoder,
    private readonly output: OutputLayer,
    readonly detokenize: Detokenizer,
  ) {}

  static async load(manifest: Manifest, read: ReadFile, encoder: Encoder): Promise<Predictor> {
    const { network, prediction, tokenizer } = manifest;
    const output = await OutputLayer.load({ network, output: prediction!.output }, read, encoder.runtime);
    await runOutputCheck(output, network, prediction!, encoder.runtime);
    return new Predictor(manifest, read, encoder, output, await loadDetokenizer(tokenizer, read));
  }

  /** Each has at least the `count` likeliest tokens. */
  async predict(questions: readonly Question[], count: number): Promise<Prediction[]> {
    const predictions: Prediction[] = [];
    for (let first = 0; first < questions.length; first += ROWS_AT_ONCE) {
      const own = questions.slice(first, first + ROWS_AT_ONCE);
      const states = stack(own.map(({ state, token }) => rowsFrom(state, token, 1)));
      predictions.push(
        ...(await this.output.predict(
          states,
          count,
          own.map(({ named = [] }) => named),
        )),
      );
    }
    return predictions;
  }

  /** By sentence, then token: -ln p, in nats. The first token is given, and has 0. A shared prefix is predicted once. */
  async surprisals(sentences: readonly Read[]): Promise<number[][]> {
    const steps = sentences.map((): (number | (Question & { next: number }))[] => []);
    const questions: (Question & { next: number })[] = [];
    const [isKnown, isNew] = [true, false].map((wanted) =>
      [...sentences.keys()].filter((index) => this.known.has(sentences[index].state) === wanted),
    );
    for (const index of isKnown) steps[index] = this.known.get(sentences[index].state)!;
    for (const index of isNew) {
      const { ids, state } = sentences[index];
      const alike = sentences.map((other, at) => (steps[at].length > 0 ? commonPrefix(ids, other.ids) : 0));
      steps[index] = ids.map((next, token) => {
        if (token === 0) return 0;
        const donor = sentences.findIndex((other, at) => alike[at] > token && isSameRow(state, other.state, token - 1));
        if (donor >= 0) return steps[donor][token];
        return questions[questions.push({ state, token: token - 1, named: [next], next }) - 1];
      });
    }
    const predictions = await this.predict(questions, 1);
    const answers = new Map(
      questions.map((question, at) => [
        question,
        predictions[at].logTotal - predictions[at].logits.get(question.next)!,
      ]),
    );
    return steps.map((own, index) => {
      const surprisals = own.map((step) => (typeof step === "number" ? step : answers.get(step)!));
      this.known.set(sentences[index].state, surprisals);
      return surprisals;
    });
  }

  /** Greedily, until the text, a line or a sentence ends. Most models would end at once, so the first token may not. */
  async continue(sequences: readonly Sequence[], { passes, pause }: ContinueOptions = {}): Promise<Continuation[]> {
    const limit = Math.min(MAX_TOKENS, this.encoder.positions.limit);
    const whole = sequences.map((sequence) => ({ ...interventionOf(sequence), ids: sequence.ids }));
    const continuations = whole.map((): Continuation => ({ text: "", ids: [], cut: false }));
    const begun = passes ?? (await this.encoder.encode(whole));
    let open = whole.map((sequence, index) => ({ sequence, states: begun[index].states, made: continuations[index] }));
    while (open.length > 0) {
      const last = open.map(({ sequence, states }) => ({ state: states.at(-1)!, token: sequence.ids.length - 1 }));
      const predictions = await this.predict(last, FIRST_CHOICES);
      open = open.filter(({ sequence, made }, index) => {
        const textWith = (token: number): string =>
          this.detokenize([...sequence.ids, token])
            .slice(-made.ids.length - 1)
            .join("");
        const token = ranked(predictions[index])
          .slice(0, made.ids.length === 0 ? FIRST_CHOICES : 1)
          .find((choice) => !this.manifest.prediction!.ends.includes(choice) && !/[\n\r]/.test(textWith(choice)));
        if (token === undefined) return false;
        const text = textWith(token);
        made.ids.push(token);
        made.text = text;
        sequence.ids = [...sequence.ids, token];
        if (/\p{L}[.!?]$/u.test(text)) return false;
        made.cut = made.ids.length === CONTINUED_TOKENS || sequence.ids.length > limit;
        return !made.cut;
      });
      if (open.length === 0) break;
      await pause?.();
      const pasts = open.map(({ states }) => ({ states, tokens: states[0].rows }));
      const longer = await this.encoder.encode(
        open.map(({ sequence }) => sequence),
        [],
        { pasts },
      );
      open = open.map((each, index) => ({ ...each, states: longer[index].states }));
    }
    return continuations;
  }

  /** Loaded on first use, since it holds the weights a second time. One that failed is tried again. */
  comparing(): Promise<Comparing> {
    const { manifest, read, encoder } = this;
    const load = async (): Promise<Comparing> => ({
      encoder: encoder.roundsInputs ? await Encoder.load(manifest, read, encoder.runtime, { anchored: true }) : encoder,
      divergences: await Divergences.load(manifest.network, manifest.prediction!.output, read, encoder.runtime),
    });
    if (!this.loading) (this.loading = load()).catch(() => (this.loading = undefined));
    return this.loading;
  }

  async release(): Promise<void> {
    const comparing = await this.loading;
    for (const part of [this.output, comparing?.encoder, comparing?.divergences])
      if (part !== this.encoder) await part?.release();
  }
}
