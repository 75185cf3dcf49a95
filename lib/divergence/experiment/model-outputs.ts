import { UserError } from "../../base/errors.ts";
import { MAX_TOKENS } from "../../base/limits.ts";
import { windowsOf } from "../../base/windows.ts";
import type { ParallelCorpus, ParallelPair } from "../../corpus/pairs.ts";
import { checkLength } from "../../model/framing.ts";
import { SPACE } from "../../model/tokenizer/normalize.ts";
import type { Tokenizer } from "../../model/tokenizer/tokenizer.ts";
import type { Translator } from "../../model/translate/translator.ts";
import { type Output, OUTPUTS_VERSION, type ScoredText } from "./outputs.ts";

const WINDOW = 256;

export interface ModelOutputsOptions {
  beams: readonly number[];
  /** Told of each pair that is empty or too long. */
  onSkip?: (line: number, reason: string) => void;
  /** Told how many pairs are done, counting each beam size's share. */
  onDone?: (pairs: number) => void;
}

/** Leaves out a forced first token and the end of sentence, as training/ does. */
function scored(translator: Translator, text: string, ids: number[], probabilities: number[]): ScoredText {
  const { forcedFirst, ends } = translator.generation;
  const own = [forcedFirst === undefined ? 0 : 1, ends.includes(ids[ids.length - 1]) ? -1 : undefined];
  return {
    text,
    tokens: translator.decoder.detokenize(ids.slice(...own)).map((piece) => piece.replaceAll(" ", SPACE) || "<unk>"),
    probabilities: probabilities.slice(...own).map((value) => Number(Math.min(value, 1).toFixed(5))),
  };
}

function referenceIds(translator: Translator, tokenize: Tokenizer, { source, target, fault }: ParallelPair): number[] {
  if (fault) throw new UserError(fault);
  translator.read(source, "the source");
  checkLength(target, "the reference");
  const { forcedFirst, ends } = translator.generation;
  const ids = [...(forcedFirst === undefined ? [] : [forcedFirst]), ...tokenize(target).map(({ id }) => id), ends[0]];
  const limit = Math.min(MAX_TOKENS, translator.setup.model.encoder.positions.limit);
  if (ids.length > limit) throw new UserError(`the reference has ${ids.length} tokens; the limit is ${limit}.`);
  return ids;
}

/** Runs any model on a test set, in constant memory. `tokenize` is that of its target side. */
export async function* modelOutputs(
  translator: Translator,
  tokenize: Tokenizer,
  test: ParallelCorpus,
  { beams: sizes, onSkip, onDone }: ModelOutputsOptions,
): AsyncGenerator<Output> {
  let searched = 0;
  const advance = (searches: number): void => onDone?.(Math.floor((searched += searches) / sizes.length));
  for await (const window of windowsOf(test.pairs(), WINDOW)) {
    const usable = window.flatMap((pair) => {
      try {
        return { text: pair.source, target: pair.target, ids: referenceIds(translator, tokenize, pair) };
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        onSkip?.(pair.line, error.message.replace(/\.$/, ""));
        advance(sizes.length);
        return [];
      }
    });
    const forced = await translator.force(usable);
    const outputs = usable.map(({ text, target, ids }, index): Output => {
      const reference = scored(translator, target, ids, forced[index]);
      return { version: OUTPUTS_VERSION, source: text, reference, hypotheses: [] };
    });
    for (const beams of sizes) {
      const translations = await translator.translate(usable, { beams, onDone: () => advance(1) });
      translations.forEach(({ text, ids, probabilities }, index) =>
        outputs[index].hypotheses.push({ beams, ...scored(translator, text, ids, probabilities) }),
      );
    }
    yield* outputs;
  }
}
