import type { Token } from "../tokenizer.ts";

export type Span = Pick<Token, "start" | "end">;

/** Text on its way through a tokenizer. Each UTF-16 unit has the span of the typed text that it came from. */
export interface Spanned {
  text: string;
  spans: Span[];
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
  return { text: parts.map(({ text }) => text).join(""), spans: parts.flatMap(({ spans }) => spans) };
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
export function splitAt(pattern: RegExp, whole: Spanned): (Spanned & { matches: boolean })[] {
  const parts = [];
  let reached = 0;
  for (const { 0: match, index } of whole.text.matchAll(pattern)) {
    if (index > reached) parts.push({ ...slice(whole, reached, index), matches: false });
    reached = index + match.length;
    if (match) parts.push({ ...slice(whole, index, reached), matches: true });
  }
  if (reached < whole.text.length) parts.push({ ...slice(whole, reached), matches: false });
  return parts;
}

export function replace(pattern: RegExp, whole: Spanned, by: (match: string) => string): Spanned {
  return join(splitAt(pattern, whole).map((part) => (part.matches ? rewritten(part, by(part.text)) : part)));
}

/** What a token's units cover of the typed text, without the spaces at either end. */
export function trimmedSpan(spans: Span[], typed: string): Span {
  const visible = spans.filter(({ start, end }) => /\P{White_Space}/u.test(typed.slice(start, end)));
  const { end } = visible.at(-1) ?? spans.at(-1)!;
  return { start: visible[0]?.start ?? end, end };
}
