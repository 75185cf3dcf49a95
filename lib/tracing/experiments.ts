import { type Matrix, meanOfRows, row, rowsFrom, stack } from "../base/matrix.ts";
import type { Encoding } from "../model/encoding.ts";
import type { Anchors } from "../model/engine/anchors.ts";
import type { Intervention } from "../model/engine/intervention.ts";
import { FEED_FORWARD, isMasked, type Mask, type Part } from "../model/mask.ts";
import type { Run } from "./comparer.ts";
import type { Aligned, FramedWords } from "./counterparts.ts";
import type { Patch, WordPatch } from "./patch.ts";

/** The two sentences' whole passes, under one intervention. The clean one has its parts' outputs. */
export interface Baseline {
  clean: FramedWords & Encoding;
  noisy: Aligned & Encoding;
  intervention: Intervention;
}

/** One change to the baseline. */
export interface Experiment {
  /** The last state that it has without running a layer. */
  from: number;
  /** Null if it changes nothing. `reference` is the clean sentence from that state on. */
  make(reference: Run): Run | null;
}

/** A pass as far as a state, which may be replaced. */
export function upTo({ states, sweeps }: Encoding, state: number, last = states[state]): Encoding {
  return { states: [...states.slice(0, state), last], sweeps: sweeps.slice(0, state) };
}

/** A sentence at one state. */
interface Rows {
  ids: readonly number[];
  rows: Matrix;
  counterparts: Anchors;
}

function rowsAt({ clean, noisy }: Baseline, state: number): Record<"clean" | "noisy", Rows> {
  return {
    clean: { ids: clean.ids, rows: clean.states[state], counterparts: [...clean.ids.keys()] },
    noisy: { ids: noisy.ids, rows: noisy.states[state], counterparts: noisy.counterparts },
  };
}

/** Swaps one run of tokens for a run of another sentence, which may be shorter or empty. */
function spliced(into: Rows, removed: readonly number[], from: Rows, taken: readonly number[]): Rows {
  const [start, end] = [removed[0], removed[0] + removed.length];
  const splice = <T>(own: readonly T[], theirs: readonly T[]): T[] =>
    own.toSpliced(start, removed.length, ...taken.map((token) => theirs[token]));
  return {
    ids: splice(into.ids, from.ids),
    counterparts: splice(into.counterparts, from.counterparts),
    rows: stack([
      rowsFrom(into.rows, 0, start),
      rowsFrom(from.rows, taken[0] ?? 0, taken.length),
      rowsFrom(into.rows, end, into.rows.rows - end),
    ]),
  };
}

function fromRows(base: Baseline, state: number, { ids, rows, counterparts }: Rows, reference: Run): Run | null {
  const { data } = base.noisy.states[state];
  if (data.length === rows.data.length && data.every((value, index) => value === rows.data[index])) return null;
  return {
    sequence: { ...base.intervention, ids },
    begun: upTo(base.noisy, state, rows),
    against: { reference, counterparts, tail: base.noisy.tail },
  };
}

/** An extra word has no counterpart, so its patch removes it. */
function wordPatch(base: Baseline, { state, word }: WordPatch): Experiment {
  const cleanWord = base.noisy.cleanOf[word];
  const taken = cleanWord === null ? [] : base.clean.wordTokens[cleanWord];
  return {
    from: state,
    make(reference) {
      const { clean, noisy } = rowsAt(base, state);
      return fromRows(base, state, spliced(noisy, base.noisy.wordTokens[word], clean, taken), reference);
    },
  };
}

/** Patches everything but one replaced word, so that what is left is the damage that the word carries itself. */
export function allButWord(base: Baseline, { state, word }: WordPatch): Experiment {
  const replaced = base.clean.wordTokens[base.noisy.cleanOf[word]!];
  return {
    from: state,
    make(reference) {
      const { clean, noisy } = rowsAt(base, state);
      return fromRows(base, state, spliced(clean, replaced, noisy, base.noisy.wordTokens[word]), reference);
    },
  };
}

/** Where a word and its counterpart differ in length, each subword takes the mean of the counterpart's. */
function partPatch({ clean, noisy, intervention }: Baseline, part: Part): Experiment {
  const from = part.layer - 1;
  return {
    from,
    make(reference) {
      if (isMasked(intervention.mask ?? [], part.layer, part.head)) return null;
      const outputs = clean.parts![from][part.head === FEED_FORWARD ? "feedForward" : "heads"];
      const rows = new Array<Float32Array | undefined>(noisy.ids.length);
      noisy.cleanOf.forEach((cleanWord, word) => {
        if (cleanWord === null) return;
        const [own, theirs] = [noisy.wordTokens[word], clean.wordTokens[cleanWord]];
        own.forEach((token, place) => {
          rows[token] = own.length === theirs.length ? row(outputs, theirs[place]) : meanOfRows(outputs, theirs);
        });
      });
      const sequence = { ...intervention, ids: noisy.ids, patch: { ...part, rows } };
      const { counterparts, tail } = noisy;
      return { sequence, begun: upTo(noisy, from), against: { reference, counterparts, tail } };
    },
  };
}

export function patching(base: Baseline, patch: Patch): Experiment {
  return "word" in patch ? wordPatch(base, patch) : partPatch(base, patch);
}

/** Masks more parts, in both sentences. */
export function knockOut({ clean, noisy, intervention }: Baseline, parts: Mask): Experiment {
  const { mask = [] } = intervention;
  const from = Math.min(clean.sweeps.length, ...parts.map(({ layer }) => layer - 1));
  const masked = (sentence: FramedWords & Encoding, reference: Run, counterparts: Anchors): Run => ({
    sequence: { ...intervention, mask: [...mask, ...parts], ids: sentence.ids },
    begun: upTo(sentence, from),
    against: { reference, counterparts, tail: noisy.tail },
  });
  return {
    from,
    // The masked clean sentence is anchored too, so that every knock-out shares the baseline's rounding.
    make: (reference) =>
      parts.every(({ layer, head }) => isMasked(mask, layer, head))
        ? null
        : masked(noisy, masked(clean, reference, [...clean.ids.keys()]), noisy.counterparts),
  };
}

/** Another sentence in the noisy one's place. */
export function instead({ intervention }: Baseline, { ids, counterparts, tail }: Aligned): Experiment {
  return {
    from: 0,
    make: (reference) => ({ sequence: { ...intervention, ids }, against: { reference, counterparts, tail } }),
  };
}
