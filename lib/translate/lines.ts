import type { Mask } from "../analysis/mask.ts";
import type { Line } from "../corpus/lines.ts";
import { windowsOf } from "../corpus/windows.ts";
import { hasWords } from "../text/words.ts";
import type { Translation } from "./translation.ts";
import type { TranslateOptions, Translator } from "./translator.ts";

/** Enough lines for batches of like length, few enough that results come soon. */
const WINDOW = 512;

const BLANK: Translation = { text: "", ids: [], probabilities: [], words: [], cut: false };

/** Refuses a line that is too long now, not after hours of translating those before it. */
export async function checkLines(translator: Translator, lines: AsyncIterable<Line>, name: string): Promise<void> {
  for await (const { number, text } of lines) if (hasWords(text)) translator.read(text, `Line ${number} of ${name}`);
}

export interface LinesOptions extends Pick<TranslateOptions, "beams"> {
  mask?: Mask;
  /** Told how many lines are translated, which is ahead of those yielded. */
  onDone?: (lines: number) => void;
}

/** Translates any number of lines in constant memory, in their order. A blank line's translation is blank. */
export async function* translateLines(
  translator: Translator,
  lines: AsyncIterable<Line>,
  { mask, beams, onDone }: LinesOptions,
): AsyncGenerator<Translation & { line: number }> {
  let done = 0;
  for await (const window of windowsOf(lines, WINDOW)) {
    const requests = window.filter(({ text }) => hasWords(text)).map(({ text }) => ({ text, mask }));
    done += window.length - requests.length;
    const translations = await translator.translate(requests, { beams, onDone: () => onDone?.(++done) });
    for (const { number, text } of window) yield { line: number, ...(hasWords(text) ? translations.shift()! : BLANK) };
  }
}
