import { type Tag, TAGS } from "../tags.ts";
import { type Cues, VIEWS } from "./cues.ts";
import { bestIndex } from "./features.ts";
import { advance, type History, START, VIEW, viewsOf } from "./history.ts";

/** One cue's rows, by the view of the history; a fixed cue has only row 0. A row alternates a tag's index and weight. */
export type CueWeights = (number[] | undefined)[];

interface Reading {
  score: number;
  history: History;
  views: number[];
  before: Reading | null;
}

const BEAM = 6;
/** The sentence's end has no tag, and keeps its weights under this one. */
export const END_TAG = 0;

export function weighed(sentence: Cues<string>[], weightsOf: (cue: string) => CueWeights): Cues<CueWeights>[] {
  return sentence.map(({ trace, fixed, varying }) => ({
    trace,
    fixed: fixed.map(weightsOf),
    varying: varying.map(weightsOf),
  }));
}

/** The indexes of the best tags that a beam search finds, keeping those `given`. It drops a reading `margin` behind. */
export function searchTags(sentence: Cues<CueWeights>[], given: (Tag | null)[] = [], margin = Infinity): number[] {
  const fixedScores = new Float64Array(TAGS.length);
  const scores = new Float64Array(TAGS.length);
  let beam: Reading[] = [{ score: 0, history: START, views: viewsOf(START), before: null }];

  sentence.forEach(({ trace, fixed, varying }, index) => {
    const tag = given[index];
    const only = index === sentence.length - 1 ? END_TAG : tag ? TAGS.indexOf(tag) : -1;
    fixedScores.fill(0);
    for (const weights of fixed) addRow(fixedScores, weights[0]);

    const next: Reading[] = [];
    for (const before of beam) {
      scores.set(fixedScores);
      for (let place = 0; place < VIEWS.length; place++) addRow(scores, varying[place][before.views[VIEWS[place]]]);
      // Best first, so that few readings are built only to be pushed out.
      for (let tries = only < 0 ? 3 : 1; tries > 0; tries--) {
        const choice = only < 0 ? bestIndex(scores) : only;
        const score = before.score + scores[choice];
        if (next.length === BEAM && score <= next[BEAM - 1].score) break;
        if (next.length > 0 && score < next[0].score - margin) break;
        const history = advance(before.history, choice, trace);
        admit(next, { score, history, views: viewsOf(history), before });
        scores[choice] = -Infinity;
      }
    }
    beam = next;
  });

  const tags: number[] = [];
  for (let reading = beam[0].before!; reading.before; reading = reading.before) tags.push(reading.history.last);
  return tags.reverse();
}

function addRow(scores: Float64Array, row: number[] | undefined): void {
  if (row) for (let i = 0; i < row.length; i += 2) scores[row[i]] += row[i + 1];
}

/** Keeps the beam sorted. Of two readings with one history, the worse can never win. */
function admit(beam: Reading[], reading: Reading): void {
  const twin = beam.findIndex(({ views }) => views[VIEW.all] === reading.views[VIEW.all]);
  if (twin >= 0 && beam[twin].score >= reading.score) return;
  let place = twin >= 0 ? twin : Math.min(beam.length, BEAM - 1);
  for (; place > 0 && beam[place - 1].score < reading.score; place--) beam[place] = beam[place - 1];
  beam[place] = reading;
}
