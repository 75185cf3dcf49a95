import { UserError } from "../../base/errors.ts";
import { windowsOf } from "../../base/windows.ts";
import type { Line } from "../../corpus/lines/lines.ts";
import { hasWords } from "../../text/words.ts";
import type { Masking } from "../mask.ts";
import type { CorpusTranslator } from "./remembering.ts";
import type { Translation } from "./translation.ts";
import type { TranslateOptions } from "./translator.ts";

/** Enough lines for batches of like length, few enough that results come soon. */
const WINDOW = 512;

const BLANK: Translation = { text: "", ids: [], probabilities: [], words: [], cut: false };

export interface TranslatedLine extends Translation {
  /** From 1. */
  line: number;
  /** Why it has no translation: a phrase to follow "line 12: ". */
  fault?: string;
}

export interface LinesOptions extends Pick<TranslateOptions, "beams">, Masking {
  /** Told how many lines are translated, which is ahead of those yielded. */
  onDone?: (lines: number) => void;
}

function faultOf(translator: CorpusTranslator, { text, fault }: Line): string | undefined {
  if (fault || !hasWords(text)) return fault;
  try {
    translator.read(text, "it");
    return undefined;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return error.message.replace(/\.$/, "");
  }
}

/**
 * Translates any number of lines in constant memory, a window at a time, in their order. A line that is blank or too
 * long keeps its place, with a blank translation.
 */
export async function* translateLines(
  translator: CorpusTranslator,
  lines: AsyncIterable<Line>,
  { mask, ablation, beams, onDone }: LinesOptions,
): AsyncGenerator<TranslatedLine[]> {
  let done = 0;
  for await (const window of windowsOf(lines, WINDOW)) {
    const faults = window.map((line) => faultOf(translator, line));
    const usable = window.filter(({ text }, index) => !faults[index] && hasWords(text));
    done += window.length - usable.length;
    const requests = usable.map(({ text }) => ({ text, mask, ablation }));
    const translations = await translator.translate(requests, { beams, onDone: () => onDone?.(++done) });
    const translationOf = new Map(usable.map((line, index) => [line, translations[index]]));
    yield window.map((line, index) => ({
      line: line.number,
      ...(translationOf.get(line) ?? BLANK),
      fault: faults[index],
    }));
  }
}
