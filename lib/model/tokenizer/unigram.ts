import { type Piece, PIECE_TYPE } from "./model-file.ts";
import { SPACE } from "./normalize.ts";

/** A piece, and the characters `[from, to)` that it covers. */
export interface Segment {
  piece: number;
  from: number;
  to: number;
}

const UNKNOWN_PENALTY = 10;

/** The likeliest segmentation, by Viterbi. Control pieces never match, so a typed `</s>` stays text. */
export function createUnigram(pieces: Piece[]): (characters: string[]) => Segment[] {
  const unknown = pieces.findIndex(({ type }) => type === PIECE_TYPE.unknown);
  const byText = new Map<string, number>();
  let longest = 0;
  let lowestScore = 0;
  let spansWords = false;
  pieces.forEach(({ text, score, type }, piece) => {
    if (type !== PIECE_TYPE.normal && type !== PIECE_TYPE.userDefined) return;
    byText.set(text, piece);
    longest = Math.max(longest, text.length);
    lowestScore = Math.min(lowestScore, score);
    spansWords ||= text.includes(SPACE, 1);
  });

  return (characters) => {
    const scores = new Float32Array(characters.length + 1).fill(-Infinity, 1);
    const lastSegment = new Array<Segment>(characters.length + 1);
    function offer(piece: number, from: number, to: number, score: number): void {
      if (scores[from] + score <= scores[to]) return;
      scores[to] = scores[from] + score;
      lastSegment[to] = { piece, from, to };
    }

    for (let from = 0; from < characters.length; from++) {
      let text = "";
      for (let to = from + 1; to <= characters.length && text.length < longest; to++) {
        // Most vocabularies have no piece that runs into the next word, which spares most look-ups.
        if (text && !spansWords && characters[to - 1] === SPACE) break;
        text += characters[to - 1];
        const piece = byText.get(text);
        if (piece !== undefined) offer(piece, from, to, pieces[piece].score);
        else if (to === from + 1) offer(unknown, from, to, lowestScore - UNKNOWN_PENALTY);
      }
    }

    const backwards: Segment[] = [];
    for (let to = characters.length; to > 0; to = lastSegment[to].from) {
      const [segment, next] = [lastSegment[to], backwards.at(-1)];
      // A run of unknown characters is one token.
      if (segment.piece === unknown && next?.piece === unknown) next.from = segment.from;
      else backwards.push(segment);
    }
    return backwards.reverse();
  };
}
