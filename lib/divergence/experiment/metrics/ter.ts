import { type Edit, EditTable } from "./edit-path.ts";

// The limits of tercom, and sacreBLEU's on the shifts that are tried.
const LONGEST_SHIFT = 10;
const FARTHEST_SHIFT = 50;
const MOST_TRIALS = 1000;

export interface TerAlignment {
  /** Shifts, substitutions, insertions and deletions. TER is this over the reference's length. */
  edits: number;
  /** For each token of the hypothesis, in its own order. */
  correct: boolean[];
}

interface Shift {
  start: number;
  length: number;
  /** The place that the run is put before. */
  to: number;
}

function shifted<T>(items: readonly T[], { start, length, to }: Shift): T[] {
  const result = [...items];
  const run = result.splice(start, length);
  result.splice(to > start + length ? to - length : to, 0, ...run);
  return result;
}

/** For each run that the reference has elsewhere, and that is wrong at both ends, the places to try it in. */
function* shiftsToTry(hypothesis: readonly number[], reference: readonly number[], path: Edit[]): Generator<Shift[]> {
  const ownWrong = path.filter((edit) => edit !== "missing").map((edit) => edit !== "same");
  const wantedWrong = path.filter((edit) => edit !== "extra").map((edit) => edit !== "same");
  // How many of the hypothesis's tokens go with the first 0, 1, 2… of the reference.
  const reach = [0];
  let read = 0;
  for (const edit of path) {
    if (edit !== "missing") read++;
    if (edit !== "extra") reach.push(read);
  }
  for (let start = 0; start < hypothesis.length; start++) {
    const last = Math.min(reference.length - 1, start + FARTHEST_SHIFT);
    for (let match = Math.max(0, start - FARTHEST_SHIFT); match <= last; match++) {
      const longest = Math.min(LONGEST_SHIFT, hypothesis.length - start);
      let [anyOwnWrong, anyWantedWrong] = [false, false];
      for (let length = 1; length <= longest; length++) {
        if (hypothesis[start + length - 1] !== reference[match + length - 1]) break;
        anyOwnWrong ||= ownWrong[start + length - 1];
        anyWantedWrong ||= wantedWrong[match + length - 1];
        const staysPut = start < reach[match + 1] && reach[match + 1] <= start + length;
        if (!anyOwnWrong || !anyWantedWrong || staysPut) continue;
        yield [...new Set(reach.slice(match, match + length + 1))].map((to) => ({ start, length, to }));
      }
    }
  }
}

/** As in InfECE (Wang et al. 2020), a token is wrong too if it stands where a missing one should. */
function correctTokens(path: readonly Edit[]): boolean[] {
  return path.flatMap((edit, step) => (edit === "missing" ? [] : edit === "same" && path[step - 1] !== "missing"));
}

/** The alignment of TER (Snover et al. 2006): the best shift is made for as long as one lowers the edit distance. */
export function terAlignment(hypothesisTokens: readonly string[], referenceTokens: readonly string[]): TerAlignment {
  const ids = new Map([...hypothesisTokens, ...referenceTokens].map((token, id) => [token, id]));
  const reference = referenceTokens.map((token) => ids.get(token)!);
  let hypothesis = hypothesisTokens.map((token) => ids.get(token)!);
  let origins = [...hypothesis.keys()];
  const table = new EditTable(hypothesis.length, reference);

  let [shifts, trials] = [0, 0];
  function bestShift(): Shift | undefined {
    const before = table.distance(hypothesis);
    const tried: (Shift & { cost: number })[] = [];
    for (const some of shiftsToTry(hypothesis, reference, table.path(hypothesis))) {
      if ((trials += some.length) >= MOST_TRIALS) return undefined;
      for (const shift of some) tried.push({ ...shift, cost: table.distance(shifted(hypothesis, shift)) });
    }
    tried.sort((a, b) => a.cost - b.cost || b.length - a.length || a.start - b.start || a.to - b.to);
    return tried[0]?.cost < before ? tried[0] : undefined;
  }
  for (let shift; (shift = bestShift()); shifts++) {
    [hypothesis, origins] = [shifted(hypothesis, shift), shifted(origins, shift)];
  }

  const correct = new Array<boolean>(origins.length);
  correctTokens(table.path(hypothesis)).forEach((isCorrect, place) => (correct[origins[place]] = isCorrect));
  return { edits: shifts + table.distance(hypothesis), correct };
}
