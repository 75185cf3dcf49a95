import { counted } from "../../../base/format.ts";
import type { Figure, Heatmap, LineChart } from "../../../figures/figure.ts";
import {
  type DistanceForm,
  type ProbeMeasure,
  REPLACEMENTS_SHOWN,
  studyAgreementFigure,
  studyDistanceFigure,
  studyProbeFigure,
  studyReplacementFigure,
} from "../../figures/curves.ts";
import { FEW_WORDS, studyHeadFigure, type StudyHeadMeasure } from "../../figures/maps.ts";
import { studyContext } from "../../figures/names.ts";
import type { Overlay } from "../../figures/overlay.ts";
import type { StudyResult } from "../../study-file.ts";
import type { Answer } from "./explorer.ts";
import { describeFilter, type FilterName, filtersSet, type Question } from "./selection.ts";

// A study's own charts, drawn from a selection of its rows.

export interface Followed<Drawn extends Figure> {
  /** Absent if the chart stays that of the whole study. */
  figure?: Drawn;
  /** Says whether it follows the selection. */
  note: string;
}

export type FollowedCharts = Partial<
  Record<"probe" | "distance" | "replacements" | "agreement", Followed<LineChart>> &
    Record<"heads" | "attention", Followed<Heatmap>>
>;

/** `remedy` is a choice under which it would. */
function unfollowed(remedy?: string): Followed<never> {
  return { note: `Does not follow the selection${remedy ? `; ${remedy} does` : ""}.` };
}

interface Part<Drawn> {
  /** The filter that is set on this chart. It does not narrow the chart, which goes on showing the other choices. */
  own?: FilterName;
  /** What takes the place of the study's. Null if no row is left. */
  result: (Partial<StudyResult> & { n: number }) | null;
  draw(overlay: Overlay): Drawn | null;
  caveat?: string;
}

function follow<Drawn extends Figure>(overlay: Overlay, question: Question, part: Part<Drawn>): Followed<Drawn> {
  const { own, result, draw, caveat } = part;
  const { studies, group } = overlay;
  const [study, whole] = [studies[0], studies[0].results[group]];
  const filters = filtersSet(question).filter((name) => name !== own);
  if (!result) return { note: "Shows all the words, since none of them is selected." };
  const results = { [group]: { ...whole, ...result } };
  // With only its own filter it is of the whole study, but may have to take in a rare replacement.
  const corpus = filters.length > 0 ? { ...study.corpus, name: "the selection" } : study.corpus;
  const figure = draw({ ...overlay, studies: [{ ...study, corpus, results }, ...studies.slice(1)] });
  if (!figure) return unfollowed();
  if (filters.length === 0) return { figure, note: `Shows every ${own}, with the selected one marked.` };
  const but = own && question[own] !== undefined ? `, of any ${own}` : "";
  const size = `${result.n.toLocaleString("en")} of ${counted(whole.n, "word")}`;
  const selection = `Selection: ${filters.map((name) => describeFilter(question, name)).join("; ")}, N = ${result.n}`;
  return {
    figure: { ...figure, context: [studyContext(study, group)[0], selection, ...figure.context.slice(1)] },
    note: `Follows the selection: ${size}${but}.${caveat ? ` ${caveat}` : ""}`,
  };
}

function probePart({ calibrated }: StudyResult, { curves }: Answer): Part<LineChart> {
  return {
    result: curves && {
      n: curves.n,
      calibrated: calibrated && curves.calibrated ? { ...calibrated, ...curves.calibrated } : undefined,
    },
    draw: (overlay) => studyProbeFigure(overlay, "calibrated"),
    caveat: "False alarms do not.",
  };
}

function distancePart(whole: StudyResult, { curves, question }: Answer): Part<LineChart> {
  return {
    result: curves && {
      n: curves.n,
      control: curves.control,
      distance: { ...whole.distance, ...curves.distance },
      paired: whole.paired && curves.paired && { ...whole.paired, ...curves.paired },
    },
    draw(overlay) {
      const figure = studyDistanceFigure(overlay, "word");
      const all = { name: `all the words (N = ${whole.n})`, values: whole.distance.meanWord };
      const isCircular = question.last ?? question.control;
      return {
        ...figure,
        series: [...figure.series, { ...all, ink: "muted", dash: "dashed" }],
        // In place of the verdict on repair, which would only give back what was asked for.
        ...(isCircular && {
          reading: `These ${counted(curves!.n, "word")} were chosen by where they end, ${curves!.distance.meanWord.at(-1)!.toFixed(2)} on average, so the curve shows how they got there and tests no repair.`,
        }),
      };
    },
  };
}

function agreementPart({ curves }: Answer): Part<LineChart> {
  return {
    result: curves && { n: curves.n, agreement: curves.agreement, agreementInterval: curves.agreementInterval },
    draw: studyAgreementFigure,
  };
}

function headPart({ heads: whole }: StudyResult, { heads }: Answer, measure: StudyHeadMeasure): Part<Heatmap> {
  return {
    own: "head",
    result: heads && {
      n: heads.n,
      heads: {
        ...whole,
        gain: heads.gain,
        robustnessShare: heads.robustnessShare,
        intervals: { ...whole.intervals, gain: heads.gainInterval },
      },
    },
    draw: ({ studies, group }) => studyHeadFigure(studies[0], group, measure),
  };
}

/** Those that the chart draws, in the order of its series: the commonest, and the chosen one. */
export function drawnReplacements(all: StudyResult["replacements"], chosen?: string): StudyResult["replacements"] {
  const rare = all.slice(REPLACEMENTS_SHOWN).filter(({ name }) => name === chosen);
  return [...all.slice(0, REPLACEMENTS_SHOWN - rare.length), ...rare];
}

function replacementPart({ replacements, replaced, question }: Answer): Part<LineChart> {
  const drawn = drawnReplacements(replacements, question.replacement);
  return {
    own: "replacement",
    result: replaced > 0 ? { n: replaced, replacements: drawn } : null,
    draw(overlay) {
      const figure = studyReplacementFigure(overlay);
      // The interval of two or three words would cover the chart.
      const series = figure?.series.map((one, index) => ({ ...one, unshaded: drawn[index].n < FEW_WORDS }));
      return figure && { ...figure, series: series! };
    },
  };
}

/** Nothing if no filter is set. Two variants' charts never follow, since the rows are of only one. */
export function followedCharts(
  overlay: Overlay,
  answer: Answer,
  { probe, distance, measure }: { probe: ProbeMeasure; distance: DistanceForm; measure: StudyHeadMeasure },
): FollowedCharts {
  if (filtersSet(answer.question).length === 0) return {};
  const whole = overlay.studies[0].results[overlay.group];
  // A row has the scores of our type's probe, and a corpus's own type may have another.
  const hasScores = whole.calibrated !== undefined && whole.origin === "errata";
  const chart = <Drawn extends Figure>(part: Part<Drawn> | false, remedy?: string): Followed<Drawn> =>
    overlay.pair ? unfollowed() : part ? follow(overlay, answer.question, part) : unfollowed(remedy);
  return {
    probe: chart(
      hasScores && probe === "calibrated" && probePart(whole, answer),
      hasScores ? "“calibrated”" : undefined,
    ),
    distance: chart(distance === "word" && distancePart(whole, answer), "“single word”"),
    replacements: chart(whole.replacements.length > 0 && replacementPart(answer)),
    heads: chart((measure === "gain" || measure === "robustnessShare") && headPart(whole, answer, measure), "“gain”"),
    agreement: chart(agreementPart(answer)),
    attention: unfollowed(),
  };
}
