import type { Figure } from "../../figures/figure.ts";
import type { ShownStudy } from "../shown.ts";
import {
  DISTANCE_FORMS,
  studyAgreementFigure,
  studyDistanceFigure,
  studyProbeFigure,
  studyReplacementFigure,
} from "./curves.ts";
import { STUDY_HEAD_MEASURES, studyAttentionFigure, studyHeadFigure } from "./maps.ts";
import { tracedFigures } from "./traced.ts";

/** Every figure of one group of a study. */
export function studyFigures(study: ShownStudy, group: string): Figure[] {
  const overlay = { studies: [study], paper: [], group };
  const headMeasures = STUDY_HEAD_MEASURES.filter(
    (measure) => measure !== "specificGain" || study.results[group].paired,
  );
  return [
    studyProbeFigure(overlay, "calibrated"),
    studyProbeFigure(overlay, "f1"),
    ...DISTANCE_FORMS.map((form) => studyDistanceFigure(overlay, form)),
    studyReplacementFigure(overlay),
    studyAgreementFigure(overlay),
    ...headMeasures.map((measure) => studyHeadFigure(study, group, measure)),
    ...[false, true].map((relative) => studyAttentionFigure(study, group, relative)),
    ...tracedFigures(study, group),
  ].filter((figure) => figure !== null);
}
