import { tabulate } from "../../base/arrays.ts";
import { type Matrix, row } from "../../base/matrix.ts";
import type { Network } from "../pack/manifest.ts";
import { type Effect, effectAt } from "./intervention.ts";
import type { Sequence } from "./sequence.ts";

// In a causal model, a token's states do not depend on what follows. So sentences that begin alike share those rows,
// an earlier pass can give them, and nothing is computed after the last token that is read.

/** The states of an earlier pass, whose first `tokens` are this sequence's too, under the same intervention. */
export interface Past {
  states: readonly Matrix[];
  tokens: number;
}

/** A sequence as it enters a batch. */
export interface Entrant {
  sequence: Sequence;
  /** The state that the batch's first layer reads. */
  input: Matrix;
  past?: Past;
}

export interface Place {
  sentence: number;
  token: number;
}

/** A layer's input has a row for each of `known`, and then one for each of `computed`. */
export interface TokenRows {
  known: Place[];
  computed: Place[];
  /** By sentence, then token. It ends with the last token that is needed. */
  rowOf: number[][];
}

/** How many of a sequence's tokens get states. */
export function neededTokens({ ids, read, swept = [] }: Sequence, { causal }: Pick<Network, "causal">): number {
  return causal && read ? Math.max(0, ...read, ...swept.flat()) + 1 : ids.length;
}

export function commonPrefix(a: readonly number[], b: readonly number[]): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

export function isSameRow(a: Matrix, b: Matrix, index: number): boolean {
  const [first, second] = [row(a, index), row(b, index)];
  for (let i = 0; i < first.length; i++) if (first[i] !== second[i]) return false;
  return true;
}

function isSameEffect(a: Effect, b: Effect): boolean {
  return a.means === b.means && a.patch === b.patch && a.keep.every((kept, part) => kept === b.keep[part]);
}

/** For each entrant, the earlier one that shares most of its first rows, and how many. */
function donorsOf(
  entrants: readonly Entrant[],
  network: Network,
  firstLayer: number,
): { donor: number; shared: number }[] {
  const { layers, heads, causal } = network;
  if (!causal) return entrants.map(() => ({ donor: 0, shared: 0 }));
  const needed = entrants.map(({ sequence }) => sequence.ids.slice(0, neededTokens(sequence, network)));
  const effects = entrants.map(({ sequence }) =>
    tabulate(layers - firstLayer + 1, (later) => effectAt(sequence, firstLayer + later, heads)),
  );
  return entrants.map(({ input }, own) => {
    let best = { donor: 0, shared: 0 };
    for (let donor = 0; donor < own; donor++) {
      const most = commonPrefix(needed[own], needed[donor]);
      if (most <= best.shared || !effects[own].every((effect, at) => isSameEffect(effect, effects[donor][at])))
        continue;
      // A patch changes a state and not its token.
      let shared = 0;
      while (shared < most && isSameRow(input, entrants[donor].input, shared)) shared++;
      if (shared > best.shared) best = { donor, shared };
    }
    return best;
  });
}

export function assignRows(
  entrants: readonly Entrant[],
  network: Network,
  firstLayer: number,
  takesPast: boolean,
): TokenRows {
  const donors = donorsOf(entrants, network, firstLayer);
  const [known, computed]: Place[][] = [[], []];
  const places: Place[][] = [];
  entrants.forEach(({ sequence, past }, sentence) => {
    const [{ donor, shared }, length] = [donors[sentence], neededTokens(sequence, network)];
    // The last token is never taken from the past, since a layer needs a row to compute.
    const remembered = Math.min(past?.tokens ?? 0, length - 1);
    places[sentence] = tabulate(length, (token) => {
      if (token < shared) return places[donor][token];
      const place = { sentence, token };
      (token < remembered ? known : computed).push(place);
      return place;
    });
  });
  // A row of no sentence, since GPU back ends cannot bind an empty buffer.
  if (takesPast && known.length === 0) known.push({ sentence: -1, token: 0 });
  const rows = new Map([...known, ...computed].map((place, index) => [place, index]));
  return { known, computed, rowOf: places.map((own) => own.map((place) => rows.get(place)!)) };
}
