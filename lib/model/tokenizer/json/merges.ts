import { BPE } from "@huggingface/tokenizers";
import { BYTE_PIECES } from "../byte-characters.ts";
import type { Subword } from "../added-tokens.ts";
import type { Definition } from "./definition.ts";
import { join, type Spanned, splitAt } from "../spanned.ts";

const utf8 = new TextEncoder();

function pairsOf({ pieces, merges }: Definition): [string, string][] {
  let id = 0;
  return merges.cuts.map((cut, rank) => {
    const piece = pieces[(id += merges.steps[rank])];
    return [piece.slice(0, cut), piece.slice(cut)];
  });
}

/** Spells a word. The library merges; the characters that are no piece are settled here first, as in Python. */
export function createMerger(definition: Definition): (word: Spanned) => Subword[] {
  const { pieces, ignoreMerges, byteFallback, unknown } = definition;
  const ids = new Map(pieces.map((piece, id) => [piece, id]));
  const library = new BPE({ type: "BPE", vocab: {}, ignore_merges: false, merges: pairsOf(definition) });

  function merge({ text, spans }: Spanned): Subword[] {
    let reached = 0;
    return library.bpe(text).map((piece) => {
      reached += piece.length;
      return { id: ids.get(piece)!, unknown: false, spans: spans.slice(reached - piece.length, reached) };
    });
  }

  /** Nothing, if the character is dropped. */
  function standIns({ text, spans }: Spanned): Subword[] {
    const bytes = byteFallback ? Array.from(utf8.encode(text), (byte) => ids.get(BYTE_PIECES[byte])) : [undefined];
    if (bytes.every((id) => id !== undefined)) return bytes.map((id) => ({ id, unknown: false, spans }));
    return unknown ? [{ id: unknown.id, unknown: true, spans }] : [];
  }

  return (word) => {
    if (ignoreMerges && ids.has(word.text)) return [{ id: ids.get(word.text)!, unknown: false, spans: word.spans }];
    if ([...word.text].every((character) => ids.has(character))) return merge(word);
    const subwords: Subword[] = [];
    const run: Spanned[] = [];
    for (const character of splitAt(/./gsu, word)) {
      if (ids.has(character.text)) run.push(character);
      else {
        for (const next of standIns(character)) {
          subwords.push(...merge(join(run.splice(0))));
          const last = subwords.at(-1);
          if (unknown?.fuses && next.unknown && last?.unknown) last.spans.push(...next.spans);
          else subwords.push(next);
        }
      }
    }
    return [...subwords, ...merge(join(run))];
  };
}
