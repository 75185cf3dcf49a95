import type { Token } from "./tokenizer.ts";

export type Span = Pick<Token, "start" | "end">;

/** Text on its way through a tokenizer. Each UTF-16 unit has the span of the typed text that it came from. */
export interface Spanned {
  text: string;
  spans: Span[];
}

interface Part extends Spanned {
  matches: boolean;
}

export function fromTyped(text: string): Spanned {
  const spans: Span[] = [];
  for (const { length } of text) {
    const span = { start: spans.length, end: spans.length + length };
    for (let unit = 0; unit < length; unit++) spans.push(span);
  }
  return { text, spans };
}

export function slice({ text, spans }: Spanned, from: number, to?: number): Spanned {
  return { text: text.slice(from, to), spans: spans.slice(from, to) };
}

export function join(parts: Spanned[]): Spanned {
  return {
    text: parts.map(({ text }) => text).join(""),
    spans: ([] as Span[]).concat(...parts.map(({ spans }) => spans)),
  };
}

/** `text`, all of which comes from all of `source`. */
export function rewritten(source: Spanned, text: string): Spanned {
  const span = { start: source.spans[0].start, end: source.spans.at(-1)!.end };
  return { text, spans: new Array<Span>(text.length).fill(span) };
}

/** The prefix was not typed, so its span is empty. */
export function prepend(prefix: string, rest: Spanned): Spanned {
  if (!rest.text) return rest;
  const { start } = rest.spans[0];
  return join([{ text: prefix, spans: new Array<Span>(prefix.length).fill({ start, end: start }) }, rest]);
}

/** The matches of a global pattern and the text between them, in order. No part is empty. */
export function splitAt(pattern: RegExp, { text, spans }: Spanned): Part[] {
  const parts: Part[] = [];
  let reached = 0;
  function cut(to: number, matches: boolean): void {
    if (to > reached) parts.push({ text: text.slice(reached, to), spans: spans.slice(reached, to), matches });
    reached = to;
  }
  for (const { 0: match, index } of text.matchAll(pattern)) {
    cut(index, false);
    cut(index + match.length, true);
  }
  cut(text.length, false);
  return parts;
}

/** Writes each character anew, as any number of characters. */
export function mapCharacters(whole: Spanned, write: (character: string) => string): Spanned {
  const result: Spanned = { text: "", spans: [] };
  let unit = 0;
  for (const character of whole.text) {
    result.text += write(character);
    while (result.spans.length < result.text.length) result.spans.push(whole.spans[unit]);
    unit += character.length;
  }
  return result;
}

/** What a token's units cover of the typed text, without the spaces at either end. */
export function trimmedSpan(spans: Span[], typed: string): Span {
  const isVisible = ({ start, end }: Span): boolean => /\P{White_Space}/u.test(typed.slice(start, end));
  const { end } = spans.findLast(isVisible) ?? spans.at(-1)!;
  return { start: spans.find(isVisible)?.start ?? end, end };
}
