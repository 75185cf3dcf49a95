import { type Matrix, rowsFrom, stack } from "../../base/matrix.ts";
import { Divergences } from "../engine/decoder/divergences.ts";
import { OutputLayer, type Prediction } from "../engine/decoder/output-layer.ts";
import type { Encoder } from "../engine/encoder.ts";
import type { Sequence } from "../engine/sequence.ts";
import { commonPrefix, isSameRow } from "../engine/token-rows.ts";
import type { Manifest, ReadFile } from "../pack/manifest.ts";
import { type Detokenizer, loadDetokenizer } from "../tokenizer/detokenizer.ts";
import { runOutputCheck } from "./check.ts";
import { type Continuation, continueGreedily, type ContinueOptions } from "./continuation.ts";
import type { Question } from "./prediction.ts";

/** Few enough that their logits stay small. */
const ROWS_AT_ONCE = 128;

/** A sentence and its last state. */
export interface Read {
  ids: readonly number[];
  state: Matrix;
}

/** What compares the predictions of passes. Its encoder takes anchors. */
export interface Comparing {
  encoder: Encoder;
  divergences: Divergences;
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
    const { known } = this;
    const asked: Required<Question>[] = [];
    // By sentence and token, how to read its surprisal once the questions are answered.
    const readers: ((answers: readonly number[]) => number)[][] = sentences.map(
      ({ state }) => known.get(state)?.map((surprisal) => () => surprisal) ?? [],
    );
    sentences.forEach(({ ids, state }, index) => {
      if (readers[index].length > 0) return;
      const shared = sentences.map((other, at) => (readers[at].length > 0 ? commonPrefix(ids, other.ids) : 0));
      readers[index] = ids.map((next, token) => {
        if (token === 0) return () => 0;
        const donor = sentences.findIndex(
          (other, at) => shared[at] > token && isSameRow(state, other.state, token - 1),
        );
        if (donor >= 0) return readers[donor][token];
        const place = asked.push({ state, token: token - 1, named: [next] }) - 1;
        return (answers) => answers[place];
      });
    });
    const answers = (await this.predict(asked, 1)).map(
      ({ logTotal, logits }, place) => logTotal - logits.get(asked[place].named[0])!,
    );
    return readers.map((own, index) => {
      const surprisals = own.map((read) => read(answers));
      known.set(sentences[index].state, surprisals);
      return surprisals;
    });
  }

  continue(sequences: readonly Sequence[], options?: ContinueOptions): Promise<Continuation[]> {
    const { encoder, detokenize, manifest } = this;
    const writer = { encoder, detokenize, predict: this.predict.bind(this), ends: manifest.prediction!.ends };
    return continueGreedily(writer, sequences, options);
  }

  /** Loaded on first use, since it holds the weights a second time. One that failed is tried again. */
  comparing(): Promise<Comparing> {
    const { manifest, read, encoder } = this;
    const load = async (): Promise<Comparing> => ({
      encoder: await encoder.forAnchors(manifest, read),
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
