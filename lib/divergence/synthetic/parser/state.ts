import { spellingOf } from "../../../text/tagger/features.ts";
import type { TaggedWords } from "../../../text/tags.ts";
import { ROOT } from "../../../text/tree.ts";

export const [SHIFT, LEFT, RIGHT] = [0, 1, 2];
export const MOVES = [SHIFT, LEFT, RIGHT];

/** An arc-hybrid parse under way (Kuhlmann et al. 2011). The root stands after the last word. */
export class ParserState {
  readonly heads: number[];
  private readonly stack: number[] = [];
  private next = 0;
  private readonly words: string[];
  private readonly tags: string[];
  /** Each word's children on either side, the outermost last. */
  private readonly lefts: number[][];
  private readonly rights: number[][];

  constructor({ words, tags }: TaggedWords) {
    this.words = words.map((word) => spellingOf(word).lower);
    // A comma and a full stop do different work.
    this.tags = tags.map((tag, index) => (tag === "PUNCT" ? this.words[index] : tag));
    this.heads = words.map(() => ROOT);
    this.lefts = words.map(() => []);
    this.rights = words.map(() => []);
  }

  /** None once one word is left, which is the root. */
  allowedMoves(): number[] {
    const [wordsAhead, depth] = [this.next < this.words.length, this.stack.length];
    const allowed = [wordsAhead, wordsAhead && depth > 0, depth > 1];
    return MOVES.filter((move) => allowed[move]);
  }

  /** LEFT hangs the top of the stack from the next word, and RIGHT from the word below it. */
  apply(move: number): void {
    if (move === SHIFT) return void this.stack.push(this.next++);
    const child = this.stack.pop()!;
    const head = move === LEFT ? this.next : this.stack.at(-1)!;
    this.heads[child] = head;
    (move === LEFT ? this.lefts : this.rights)[head].push(child);
  }

  /** How many arcs of the gold tree a move puts out of reach (Goldberg and Nivre 2013). */
  cost(move: number, gold: readonly number[]): number {
    const { stack, next } = this;
    const [top, below] = [stack[stack.length - 1], stack[stack.length - 2]];
    if (move === SHIFT) {
      const losesHead = gold[next] !== top && stack.includes(gold[next]);
      return stack.filter((word) => gold[word] === next).length + Number(losesHead);
    }
    const head = gold[top] === ROOT ? gold.length : gold[top];
    const losesHead = move === LEFT ? head > next || head === below : head >= next;
    return gold.slice(next).filter((wanted) => wanted === top).length + Number(losesHead);
  }

  /** Any change here needs a new file version and new weights. */
  features(): string[] {
    const { stack, next, lefts, rights } = this;
    const [top, second, third] = [1, 2, 3].map((depth) => stack.at(-depth) ?? -1);
    const wordAt = (index: number): string => this.words[index] ?? "";
    const tagAt = (index = -1): string => this.tags[index] ?? "";
    // Capitals are words and small letters tags: s is the stack, n the words ahead, l and r the outermost children.
    const [S0, S1, N0, N1] = [top, second, next, next + 1].map(wordAt);
    const [s0, s1, s2, n0, n1, n2] = [top, second, third, next, next + 1, next + 2].map(tagAt);
    const [s0l, s1l, n0l] = [top, second, next].map((word) => tagAt(lefts[word]?.at(-1)));
    const [s0r, s1r] = [top, second].map((word) => tagAt(rights[word]?.at(-1)));
    const [S0L, N0L] = [top, next].map((word) => wordAt(lefts[word]?.at(-1) ?? -1));
    const [s0l2, n0l2] = [top, next].map((word) => tagAt(lefts[word]?.at(-2)));
    const [ahead, behind] = [next - top, top - second].map((distance) => Math.min(distance, 6));
    // prettier-ignore
    return [
      s0, `${S0} ${s0}`, `${S1} ${s1}`, `${N0} ${n0}`, `${N1} ${n1}`, `${s0} ${n0}`, `${s1} ${s0}`,
      `${S0} ${N0}`, `${S0} ${n0}`, `${s0} ${N0}`, `${S1} ${s0}`, `${s1} ${S0}`, `${S1} ${S0L}`,
      `${s0} ${n0} ${n1}`, `${s1} ${s0} ${n0}`, `${s2} ${s1} ${s0}`, `${n0} ${n1} ${n2}`, `${s1} ${s0} ${N0}`,
      `${s1} ${s0} ${n0} ${n1}`, `${s0} ${n0} ${n1} ${n2}`, `${s2} ${s1} ${s0} ${n0}`, `${s0} ${n0} ${N1}`,
      `${s0} ${s0l} ${n0}`, `${s0} ${s0r} ${n0}`, `${s0} ${n0} ${n0l}`, `${s0} ${n0} ${N0L}`, `${s0} ${S0L} ${n0}`,
      `${s1} ${s0} ${s0l}`, `${s1} ${s0} ${S0L}`, `${s1} ${s1r} ${s0}`, `${s1} ${s1l} ${s0}`, `${s1} ${s0} ${s0r}`,
      `${s0} ${s0l} ${s0l2}`, `${n0} ${n0l} ${n0l2}`, `${s0} ${s0l} ${n0} ${n0l}`, `${s1} ${s1l} ${s0} ${s0l}`,
      `${s0} ${n0} ${ahead}`, `${s1} ${s0} ${behind}`, `${s0} ${S0.slice(-2)} ${s0l}`, `${s0} ${n0} ${N0.slice(-2)}`,
    ].map((value, template) => `${template} ${value}`);
  }
}

export function bestMove(scores: Float64Array, moves: readonly number[]): number {
  return moves.reduce((best, move) => (scores[move] > scores[best] ? move : best));
}
