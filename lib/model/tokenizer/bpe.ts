import { type Piece, PIECE_TYPE } from "./model-file.ts";
import type { Segment } from "./unigram.ts";

/** Joins the neighbours that spell the highest-scoring piece, leftmost first, until none spell one. */
export function createBpe(pieces: Piece[]): (characters: string[]) => Segment[] {
  const unknown = pieces.findIndex(({ type }) => type === PIECE_TYPE.unknown);
  const byText = new Map<string, number>();
  pieces.forEach(({ text, type }, piece) => {
    if (type === PIECE_TYPE.normal || type === PIECE_TYPE.userDefined) byText.set(text, piece);
  });
  const userDefined = pieces
    .filter(({ type }) => type === PIECE_TYPE.userDefined)
    .map(({ text }) => [...text])
    .sort((a, b) => b.length - a.length);

  /** Single characters, except for a user-defined piece, which is taken whole and never joined. */
  function firstSymbols(characters: string[]): { text: string; length: number; fixed: boolean }[] {
    const symbols = [];
    for (let from = 0; from < characters.length; from += symbols.at(-1)!.length) {
      const match = userDefined.find((piece) => piece.every((character, i) => characters[from + i] === character));
      symbols.push({ text: match?.join("") ?? characters[from], length: match?.length ?? 1, fixed: Boolean(match) });
    }
    return symbols;
  }

  return (characters) => {
    const symbols = firstSymbols(characters);
    function scoreWithNext(index: number): number {
      const [left, right] = [symbols[index], symbols[index + 1]];
      const piece = right && !left.fixed && !right.fixed ? byText.get(left.text + right.text) : undefined;
      return piece === undefined ? -Infinity : pieces[piece].score;
    }

    const scores = symbols.map((_, index) => scoreWithNext(index));
    for (let top; (top = Math.max(...scores)) > -Infinity;) {
      const best = scores.indexOf(top);
      const [right] = symbols.splice(best + 1, 1);
      symbols[best].text += right.text;
      symbols[best].length += right.length;
      scores.splice(best, 2, scoreWithNext(best));
      if (best > 0) scores[best - 1] = scoreWithNext(best - 1);
    }

    const segments: Segment[] = [];
    for (const { text, length } of symbols) {
      const [piece, last] = [byText.get(text) ?? unknown, segments.at(-1)];
      const from = last?.to ?? 0;
      // A run of unknown characters is one token.
      if (piece === unknown && last?.piece === unknown) last.to += length;
      else segments.push({ piece, from, to: from + length });
    }
    return segments;
  };
}
