import { hasWords } from "../../text/words.ts";
import type { Bytes } from "./bytes.ts";
import { decode, newFacts, type TextFacts } from "./decode.ts";

export interface Line {
  /** From 1. */
  number: number;
  text: string;
  /** Why the line cannot be used. Its text is then only its start. */
  fault?: string;
}

/** In UTF-16 units. Far more than any sentence that a model takes, and little enough to hold. */
export const MAX_LINE_LENGTH = 10_000;

/** The same for a line of JSON, which holds several sentences and a value for each word. */
export const MAX_RECORD_LENGTH = 1_000_000;

export function isBlank(line: Line): boolean {
  return !line.fault && !hasWords(line.text);
}

/**
 * Splits a file into lines, and never holds more than a block and one line's limit. A lone CR ends a line only where
 * most lines end so, as an old Mac's do. Elsewhere it is a space, so that line 5 is the fifth for `wc` and sacreBLEU too.
 */
export async function* readLines(
  bytes: Bytes,
  name: string,
  limit: number = MAX_LINE_LENGTH,
  facts: TextFacts = newFacts(),
): AsyncGenerator<Line> {
  let number = 1;
  let pending = "";
  let lineEnd: RegExp | undefined;
  let afterReturn = false;
  function takeLine(): Line {
    // Files that were joined keep their byte-order marks, and files that were pasted side by side their line ends.
    const parts = pending.replace(/^\ufeff|(?<!\r)\r+(?=\t|$)/g, "").split("\r");
    facts.strayReturns += parts.length - 1;
    const line = { number: number++, text: parts.join(" ") };
    pending = "";
    return line.text.length <= limit
      ? line
      : { ...line, fault: `longer than ${limit.toLocaleString("en")} characters` };
  }

  for await (const text of decode(bytes, name, facts)) {
    if (text === "") continue;
    lineEnd ??= lineEndOf(text);
    const parts = text.slice(afterReturn && text.startsWith("\n") ? 1 : 0).split(lineEnd);
    afterReturn = lineEnd === ANY_END && text.endsWith("\r");
    for (const [index, part] of parts.entries()) {
      if (index > 0) yield takeLine();
      pending += part.slice(0, limit + 3 - pending.length);
    }
  }
  if (pending !== "") yield takeLine();
}

const ANY_END = /\r\n?|\n/;

function lineEndOf(start: string): RegExp {
  const count = (pattern: RegExp): number => start.match(pattern)?.length ?? 0;
  return count(/\r(?![\r\n\t])/g) > count(/\n/g) ? ANY_END : /\n/;
}
