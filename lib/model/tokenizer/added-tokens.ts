import type { Token, Tokenizer } from "./tokenizer.ts";
import type { AddedToken } from "./json/definition.ts";
import { fromTyped, slice, type Span, type Spanned, trimmedSpan } from "./spanned.ts";

/** A token, with the span of each unit that it takes. */
export type Subword = Pick<Token, "id" | "unknown"> & { spans: Span[] };

type Speller = (text: Spanned) => Subword[];

const WORD_CHARACTER = String.raw`[\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}]`;
const [WORD_END, WORD_START] = [`${WORD_CHARACTER}$`, `^${WORD_CHARACTER}`].map((source) => new RegExp(source, "u"));

/** Takes out the tokens, leftmost and then longest first, and has the text between them spelt. */
function around(tokens: Map<string, AddedToken>, spell: Speller): Speller {
  const spellAny: Speller = (text) => (text.text ? spell(text) : []);
  if ([...tokens.values()].every(({ special }) => special)) return spellAny;
  const longestFirst = [...tokens.keys()].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(longestFirst.map((text) => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|"), "gu");

  return (whole) => {
    const parts: Subword[][] = [];
    let reached = 0;
    for (const { 0: match, index } of whole.text.matchAll(pattern)) {
      // A token that normalises to nothing matches everywhere.
      if (!match) continue;
      const { id, special, single_word: standsAlone, lstrip, rstrip } = tokens.get(match)!;
      const [before, after] = [whole.text.slice(0, index), whole.text.slice(index + match.length)];
      if (special || (standsAlone && (WORD_END.test(before) || WORD_START.test(after)))) continue;
      const from = lstrip ? before.search(/\p{White_Space}*$/u) : index;
      const to = index + match.length + (rstrip ? after.search(/\P{White_Space}|$/u) : 0);
      parts.push(spellAny(slice(whole, reached, from)), [{ id, unknown: false, spans: whole.spans.slice(from, to) }]);
      reached = to;
    }
    return [...parts.flat(), ...spellAny(slice(whole, reached))];
  };
}

/** Finds the added tokens before or after normalising, as each asks. A special one stays text. */
export function withAddedTokens(added: AddedToken[], normalize: (text: Spanned) => Spanned, spell: Speller): Tokenizer {
  const typed = added.filter(({ normalized }) => !normalized);
  const normal = added.filter(({ normalized }) => normalized);
  const spellNormal = around(new Map(normal.map((token) => [normalize(fromTyped(token.content)).text, token])), spell);
  const spellTyped = around(new Map(typed.map((token) => [token.content, token])), (text) =>
    spellNormal(normalize(text)),
  );
  return (text) =>
    spellTyped(fromTyped(text)).map(({ id, spans, unknown }) => ({ id, ...trimmedSpan(spans, text), unknown }));
}

/** One more than the highest id that text can give. */
export function countWithAdded({ pieces, added = [] }: { pieces: string[]; added?: AddedToken[] }): number {
  return added.reduce((count, { id, special }) => (special ? count : Math.max(count, id + 1)), pieces.length);
}
