import { mean } from "../../base/arrays.ts";
import { quoted, signed, statePhrase } from "../../base/format.ts";
import type { LineChart, Note, Series } from "../../figures/figure.ts";
import { atReadWord } from "../readings.ts";
import { distanceFigure, probeContext, probeNotes, probeScoreName, type Subject, TITLES } from "./sentence.ts";
import { inEach, joinContexts, mapPair, type Pair, PAIR_INKS, pairNames, variantTitle } from "./variants.ts";

// One error word's curves in two variants.

export function idsOf(subjects: Pair<Subject>): Pair<string> {
  return mapPair(subjects, ({ analysis }) => analysis.model.id);
}

/** A variant's curve, over its ghost if there is a mask. */
function curves(id: string, side: number, values: number[], unmasked?: number[]): Series[] {
  const [name, ink] = [variantTitle(id), PAIR_INKS[side]];
  return unmasked
    ? [
        { name: `${name}, unmasked`, short: "unmasked", ink, dash: "dashed", values: unmasked },
        { name: `${name}, masked`, ink, dash: "solid", values },
      ]
    : [{ name, ink, dash: "solid", values }];
}

/** What a variant's curve is read against. */
function dotted(id: string, side: number, short: string, values: number[]): Series {
  return { name: `${variantTitle(id)}, ${short}`, short, ink: PAIR_INKS[side], dash: "dotted", values };
}

export function comparedDistanceFigure(subjects: Pair<Subject>): LineChart {
  const ids = idsOf(subjects);
  const figures = mapPair(subjects, (subject) => distanceFigure(subject));
  const [first, second] = mapPair(subjects, ({ error }) => error.distance);
  const differences = first.map((value, state) => value - second[state]);
  const ends = mapPair([first, second], (distance) => distance.at(-1)!.toFixed(2));
  const controls = mapPair(subjects, ({ error }) =>
    error.distance.map((_, state) => mean(error.controls.map(({ distance }) => distance[state]))),
  );
  const hasControls = subjects.every(({ error }) => error.controls.length > 0);
  const controlEnds = hasControls
    ? `; the controls’ at ${controls.map((curve) => curve.at(-1)!.toFixed(2)).join(" and ")}`
    : "";
  const moves = subjects.flatMap(({ error, unmasked }) =>
    unmasked ? [signed(error.distance.at(-1)! - unmasked.distance.at(-1)!, 3)] : [],
  );
  return {
    ...figures[0],
    id: "distance-compared",
    reading: atReadWord(
      subjects[0].analysis,
      subjects[0].error,
      `The distance ends at ${inEach(ends, ids)}${controlEnds}.${moves.length > 0 ? ` The mask moves it by ${moves.join(" and ")}.` : ""}`,
    ),
    context: joinContexts(figures.map(({ context }) => context)),
    series: subjects.flatMap(({ error, unmasked }, side) => [
      ...curves(ids[side], side, error.distance, unmasked?.distance),
      ...(hasControls ? [dotted(ids[side], side, "controls’ mean", controls[side])] : []),
    ]),
    notes: [{ label: "diff.", name: pairNames(ids).join(" − "), values: differences.map((value) => signed(value, 3)) }],
  };
}

/** Null unless both variants have the probe. Each has its own, so each has its own quality. */
export function comparedProbeFigure(subjects: Pair<Subject>, type: string): LineChart | null {
  if (!subjects.every(({ analysis }) => analysis.probes[type])) return null;
  const ids = idsOf(subjects);
  const [{ analysis, error }] = subjects;
  const ofWord = (scores: number[][], word = error.probedWord): number[] => scores.map((words) => words[word]);
  const noticed = mapPair(subjects, (subject) => {
    const state = subject.error.noticed[type] ?? null;
    return state === null ? "never" : `at ${statePhrase(state)}`;
  });
  const word = quoted(analysis.words[error.probedWord].text);
  const missedBy = noticed.indexOf("never");
  const names = pairNames(ids);
  const when =
    noticed[0] !== noticed[1]
      ? missedBy < 0
        ? `${word} is noticed ${inEach(noticed, ids)}`
        : `${names[1 - missedBy]} notices ${word} ${noticed[1 - missedBy]}, and ${names[missedBy]} does not`
      : noticed[0] === "never"
        ? `Neither ${names.join(" nor ")} notices ${word}`
        : `${names.join(" and ")} both notice ${word} ${noticed[0]}`;
  const last = mapPair(subjects, (subject) => ofWord(subject.analysis.probes[type]!).at(-1)!.toFixed(2));
  return {
    ...distanceFigure(subjects[0]),
    id: `probe-${type}-compared`,
    title: TITLES.probe,
    reading: `${when}. Its last score is ${last.join(" against ")}.`,
    context: joinContexts(subjects.map((subject) => probeContext(subject.analysis, error, type))),
    digits: 3,
    valueName: probeScoreName(analysis, type),
    lastStepNote: undefined,
    series: subjects.flatMap(({ analysis: { probes, cleanProbes, unmasked } }, side): Series[] => [
      ...curves(ids[side], side, ofWord(probes[type]!), unmasked ? ofWord(unmasked.probes[type]!) : undefined),
      ...(error.kind === "extra"
        ? []
        : [dotted(ids[side], side, "clean word", ofWord(cleanProbes[type]!, error.cleanWord))]),
    ]),
    notes: subjects.map((subject, side): Note => {
      const [note] = probeNotes(subject.analysis, type);
      return { ...note, name: `${variantTitle(ids[side])}: ${note.name}`, ink: PAIR_INKS[side] };
    }),
  };
}
