import { UserError } from "../../base/errors.ts";
import type { Language } from "../../text/languages.ts";
import { splitWords } from "../../text/words.ts";
import { skipped, type SkippedEntry } from "../entry.ts";
import type { InputFile } from "../lines/bytes.ts";
import type { Line } from "../lines/lines.ts";
import { openText } from "../lines/text-file.ts";
import { readBlocks } from "./blocks.ts";

/** A learner's sentence whose errors are marked, but not corrected. A probe can be scored on it, and a study cannot use it. */
export interface LabelledSentence {
  kind: "labelled";
  line: number;
  /** Its tokens, with a space between each two. */
  text: string;
  /** One for each of `splitWords(text, language)`. Null where the file says NA. The word after a missing one is wrong. */
  isWrong: (boolean | null)[];
}

const LABELLED = /^\s*(\S+) *\t *(c|i|NA)\s*$/;
const IS_WRONG: Record<string, boolean | null> = { c: false, i: true, NA: null };

export function looksLikeWordLabels(sample: Line[]): boolean {
  return sample.length > 2 && sample.filter(({ text }) => LABELLED.test(text)).length > 0.9 * sample.length;
}

/** A token, a tab and `c` or `i` on each line, and a blank line after each sentence, as in MultiGED (Volodina et al. 2023). */
export async function* readWordLabels(
  input: InputFile,
  language?: Language,
): AsyncGenerator<LabelledSentence | SkippedEntry> {
  const file = await openText(input);
  if (2 * file.sample.filter(({ text }) => LABELLED.test(text)).length <= file.sample.length) {
    throw new UserError(`${file.name} does not have a token, a tab and c or i on each line.`);
  }
  for await (const block of readBlocks(file.lines(), (line, previous) => line.number > previous.number + 1)) {
    yield Array.isArray(block) ? sentenceOf(block, language) : block;
  }
}

function sentenceOf(lines: Line[], language?: Language): LabelledSentence | SkippedEntry {
  const tokens: string[] = [];
  const isWrong: LabelledSentence["isWrong"] = [];
  for (const { number, text } of lines) {
    const [, written, label] = LABELLED.exec(text) ?? [];
    if (!label) return skipped(number, "not a token, a tab and c or i");
    // MultiGED escapes a quotation mark, and a spreadsheet that saves the file puts quotes around it.
    const token = (/^"(.+)"$/.exec(written)?.[1].replaceAll('""', '"') ?? written).replaceAll('\\"', '"');
    tokens.push(token);
    // A token such as "3.5" is several words.
    isWrong.push(...splitWords(token, language).map(() => IS_WRONG[label]));
  }
  return { kind: "labelled", line: lines[0].number, text: tokens.join(" "), isWrong };
}
