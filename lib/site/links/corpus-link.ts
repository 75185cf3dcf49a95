import { PAPER_SCORES } from "../../paper/scores.ts";
import { DISTANCE_FORMS, type DistanceForm, PROBE_MEASURES, type ProbeMeasure } from "../../study/figures/curves.ts";
import { STUDY_HEAD_MEASURES, type StudyHeadMeasure } from "../../study/figures/maps.ts";
import { BLOCK_MEASURES, type BlockMeasure } from "../../study/sums/blocks-file.ts";
import { ERROR_SETS, type ErrorSet } from "../../study/verdicts.ts";
import { HUB_FIELDS, type HubChoice } from "./hub-fields.ts";
import {
  choiceField,
  type Fields,
  type ReadLink,
  readMeasuresLink,
  switchField,
  textField,
  writeLink,
} from "./link-format.ts";
import { listField } from "./list-field.ts";
import { type ExplorerView, SELECTION_FIELDS } from "./selection-fields.ts";
import { VARIANT_FIELDS, type VariantChoice } from "./sentence-link.ts";

// Every key of the corpus page's link. docs/reference.md lists them, and none may change its meaning.

/** All that decides what the corpus page shows. Its hub model is the one that a dropped corpus runs on. */
export interface CorpusView extends VariantChoice, HubChoice {
  /** The site's studies, each as in `t5-small/en-de.default`. If left out, its first. */
  studies?: string[];
  /** The ids of the user's own studies, which only their browser has. */
  own?: string[];
  /** The studies, the site's or the user's own, that the first is compared with on one axis of relative depth. */
  models?: string[];
  /** Which of those the comparison's opening picture is of. If left out, the first. */
  versus?: string;
  /** What the comparison's curves are of. */
  across: BlockMeasure;
  /** The ids of the paper's curves. If left out, those of the two variants that are compared. */
  paper?: string[];
  /** The id of the paper's table of scores. If left out, the one most like the study. */
  scores?: string;
  /** The error type. If left out, the study's first. */
  group?: string;
  /** Which errors the opening picture is of. */
  overview: ErrorSet;
  /** The paper's distance, in place of the standardised one. */
  published: boolean;
  /** If left out, these two follow `published`. */
  probe?: ProbeMeasure;
  distance?: DistanceForm;
  measure: StudyHeadMeasure;
  relative: boolean;
  embed: boolean;
}

const CORPUS_FIELDS: Fields<CorpusView> = {
  studies: listField("study"),
  own: listField("own"),
  ...HUB_FIELDS,
  ...VARIANT_FIELDS,
  models: listField("models"),
  versus: textField("versus"),
  across: choiceField("across", BLOCK_MEASURES, "beyond"),
  paper: listField("paper"),
  scores: choiceField(
    "scores",
    PAPER_SCORES.map(({ id }) => id),
    undefined,
  ),
  group: textField("error"),
  overview: choiceField("overview", ERROR_SETS, "all"),
  published: switchField("published"),
  probe: choiceField("probe", PROBE_MEASURES, undefined),
  distance: choiceField("distance", DISTANCE_FORMS, undefined),
  measure: choiceField("measure", STUDY_HEAD_MEASURES, "gain"),
  relative: switchField("relative"),
  embed: switchField("embed"),
};

const ALL_FIELDS: Fields<CorpusView & ExplorerView> = { ...CORPUS_FIELDS, ...SELECTION_FIELDS };

export function readCorpusLink(fragment: string): ReadLink<CorpusView> & { selection: ExplorerView } {
  const { view: both, problems } = readMeasuresLink(ALL_FIELDS, fragment);
  const part = <View>(fields: Fields<View>): View =>
    Object.fromEntries(Object.entries(both).filter(([name]) => name in fields)) as View;
  return { view: part<CorpusView>(CORPUS_FIELDS), selection: part<ExplorerView>(SELECTION_FIELDS), problems };
}

export const NO_SELECTION: ExplorerView = readCorpusLink("").selection;

export function writeCorpusLink(view: CorpusView, selection = NO_SELECTION): string {
  return writeLink(ALL_FIELDS, { ...view, ...selection });
}
