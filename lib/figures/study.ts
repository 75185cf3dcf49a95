import type { Study } from "../study/study-file.ts";
import type { Figure } from "./figure.ts";
import {
  DISTANCE_FORMS,
  studyAgreementFigure,
  studyDistanceFigure,
  studyProbeFigure,
  studyReplacementFigure,
} from "./study-curves.ts";
import { STUDY_HEAD_MEASURES, studyAttentionFigure, studyHeadFigure } from "./study-maps.ts";

/** Every figure of one group of a study. */
export function studyFigures(study: Study, group: string): Figure[] {
  const overlay = { studies: [study], paper: [], group };
  return [
    studyProbeFigure(overlay, "f1"),
    ...DISTANCE_FORMS.map((form) => studyDistanceFigure(overlay, form)),
    studyReplacementFigure(overlay),
    studyAgreementFigure(overlay),
    ...STUDY_HEAD_MEASURES.map((measure) => studyHeadFigure(study, group, measure)),
    ...[false, true].map((relative) => studyAttentionFigure(study, group, relative)),
  ].filter((figure) => figure !== null);
}
