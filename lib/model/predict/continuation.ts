import { free } from "../../base/arrays.ts";
import type { Matrix } from "../../base/matrix.ts";
import type { Encoding } from "../encoding.ts";
import type { Prediction } from "../engine/decoder/output-layer.ts";
import type { Encoder } from "../engine/encoder.ts";
import { interventionOf } from "../engine/intervention.ts";
import type { Sequence } from "../engine/sequence.ts";
import type { Detokenizer } from "../tokenizer/detokenizer.ts";
import { type Predict, ranked } from "./prediction.ts";

/** Enough for a short sentence, and quick to give. */
const CONTINUED_TOKENS = 16;
/** Among so many, a first token that does not end the line is sought. */
const FIRST_CHOICES = 10;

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

interface Writer {
  encoder: Encoder;
  predict: Predict;
  detokenize: Detokenizer;
  /** The tokens that end a text. */
  ends: readonly number[];
}

/** A sequence that is being continued, with its states. */
interface Draft {
  sequence: Sequence;
  states: Matrix[];
  made: Continuation;
}

/** Adds the likeliest token, and gives whether another may follow. Most models would end at once, so the first may not. */
function extend({ encoder, detokenize, ends }: Writer, { sequence, made }: Draft, prediction: Prediction): boolean {
  for (const token of ranked(prediction).slice(0, made.ids.length === 0 ? FIRST_CHOICES : 1)) {
    const ids = [...sequence.ids, token];
    const text = detokenize(ids)
      .slice(-made.ids.length - 1)
      .join("");
    if (ends.includes(token) || /[\n\r]/.test(text)) continue;
    sequence.ids = ids;
    made.ids.push(token);
    made.text = text;
    if (/\p{L}[.!?]$/u.test(text)) return false;
    made.cut = made.ids.length === CONTINUED_TOKENS || ids.length > encoder.maxTokens;
    return !made.cut;
  }
  return false;
}

/** Greedily, until the text, a line or a sentence ends. */
export async function continueGreedily(
  writer: Writer,
  sequences: readonly Sequence[],
  { passes, pause }: ContinueOptions = {},
): Promise<Continuation[]> {
  const whole = sequences.map((sequence) => ({ ...interventionOf(sequence), ids: sequence.ids }));
  const drafts = (passes ?? (await writer.encoder.encode(whole))).map(({ states }, index): Draft => ({
    sequence: whole[index],
    states,
    made: { text: "", ids: [], cut: false },
  }));
  // Each token makes all the states anew. Left to the collector, they pile up to 200 MB for a deep model.
  let own: Encoding[] = [];
  const freeOwn = (): void => own.forEach(({ states }) => states.forEach(({ data }) => free(data)));
  try {
    for (let open = drafts; ;) {
      const last = open.map(({ sequence, states }) => ({ state: states.at(-1)!, token: sequence.ids.length - 1 }));
      const predictions = await writer.predict(last, FIRST_CHOICES);
      const goesOn = open.map((draft, index) => extend(writer, draft, predictions[index]));
      open = open.filter((_, index) => goesOn[index]);
      if (open.length === 0) return drafts.map(({ made }) => made);
      await pause?.();
      const pasts = open.map(({ states }) => ({ states, tokens: states[0].rows }));
      const longer = await writer.encoder.encode(
        open.map(({ sequence }) => sequence),
        [],
        { pasts },
      );
      freeOwn();
      own = longer;
      open.forEach((draft, index) => (draft.states = longer[index].states));
    }
  } finally {
    freeOwn();
  }
}
