import { sum, tabulate } from "../../../base/arrays.ts";

/** The chance that a word translates nothing, before it is seen. */
const UNLINKED = 0.15;

/** How well each word of one sentence is explained: by each word of the other, and by none. */
export interface Emissions {
  /** [word][other sentence's word] */
  linked: number[][];
  unlinked: number[];
}

/** The next word most often translates the next word, but the tail is long, since whole phrases move. */
const jumpWeight = (jump: number): number => 1 / (1 + Math.abs(jump - 1)) ** 2;

function normalized(values: number[]): number[] {
  const total = sum(values);
  return values.map((value) => value / total);
}

/** IBM Model 1: the chance of each link, whatever the words' places. */
export function unorderedChances({ linked, unlinked }: Emissions): number[][] {
  return linked.map((row, word) => normalized([unlinked[word], ...row]).slice(1));
}

/** The same by the forward-backward pass of an HMM (Vogel et al. 1996). An unlinked word leaves the place as it is. */
export function orderedChances({ linked, unlinked }: Emissions): number[][] {
  const places = linked[0].length;
  const jumpsFrom = (from: number): number[] => normalized(tabulate(places, (to) => jumpWeight(to - from)));
  const jumps = tabulate(places, jumpsFrom);
  const emits = linked.map((row) => row.map((chance) => (1 - UNLINKED) * chance));
  const stays = unlinked.map((chance) => UNLINKED * chance);

  // Each word's forward chances, split by whether it is linked.
  const forward: { moved: number[]; stayed: number[] }[] = [];
  let before = jumpsFrom(-1);
  emits.forEach((emit, word) => {
    const moved = emit.map((chance, to) => {
      let arriving = 0;
      for (let from = 0; from < places; from++) arriving += before[from] * jumps[from][to];
      return chance * (word === 0 ? before[to] : arriving);
    });
    const stayed = before.map((chance) => chance * stays[word]);
    forward.push({ moved, stayed });
    before = normalized(moved.map((chance, place) => chance + stayed[place]));
  });

  const chances: number[][] = [];
  let after = tabulate(places, () => 1);
  for (let word = emits.length - 1; word >= 0; word--) {
    const { moved, stayed } = forward[word];
    const total = sum(after.map((chance, place) => chance * (moved[place] + stayed[place])));
    chances.push(moved.map((chance, place) => (chance * after[place]) / total));
    const onward = jumps.map((row, from) => {
      let leaving = stays[word] * after[from];
      for (let to = 0; to < places; to++) leaving += row[to] * emits[word][to] * after[to];
      return leaving;
    });
    after = normalized(onward);
  }
  return chances.reverse();
}
