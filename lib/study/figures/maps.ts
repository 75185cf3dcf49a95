import { mean } from "../../base/arrays.ts";
import { counted, percent } from "../../base/format.ts";
import type { Cell, Heatmap, Mark, Range } from "../../figures/figure.ts";
import { isMasked, type Mask } from "../../model/mask.ts";
import { corpusPhrase, layerSteps, roundMax } from "../../sentence/figures/axes.ts";
import {
  attentionColumn,
  headColumns,
  headScale,
  SPECIAL_LEGEND,
  tokenColumns,
} from "../../sentence/figures/columns.ts";
import { TITLES } from "../../sentence/figures/sentence.ts";
import { type AttentionColumn, SPECIAL_COLUMNS } from "../../sentence/measures/attention.ts";
import { rankHeads } from "../../sentence/measures/heads.ts";
import { HEAD_MEASURES, MEASURE_NAMES } from "../../sentence/readings.ts";
import { TAGS } from "../../text/tags.ts";
import type { ShownStudy } from "../shown.ts";
import type { StudyResult } from "../study-file.ts";
import { studyContext } from "./names.ts";

export const STUDY_HEAD_MEASURES = [...HEAD_MEASURES, "robustnessShare"] as const;
export type StudyHeadMeasure = (typeof STUDY_HEAD_MEASURES)[number];
export const STUDY_MEASURE_NAMES: Record<StudyHeadMeasure, string> = { ...MEASURE_NAMES, robustnessShare: "how often" };

const TAGS_SHOWN = 10;
/** A mean of fewer words is noise. */
export const FEW_WORDS = 10;

export function intervalDetails(interval: Range | null | undefined): Record<string, number> {
  return interval ? { "95% from": interval[0], "95% to": interval[1] } : {};
}

/** `liveMask` is marked too: the sentence page's heads can be toggled while the corpus mean is shown. */
export function studyHeadFigure(
  study: ShownStudy,
  group: string,
  measure: StudyHeadMeasure,
  liveMask: Mask = [],
): Heatmap {
  const { kind, paired, ...result } = study.results[group];
  if (measure === "specificGain" && !paired) {
    const figure = studyHeadFigure(study, group, "gain", liveMask);
    return {
      ...figure,
      id: `corpus-heads-${measure}`,
      reading: "Specific gain needs errors that are paired with controls, and this study has none of this type.",
      cells: figure.cells.map((row) => row.map(() => null)),
      scale: headScale(measure, []),
    };
  }
  const heads = { ...result.heads, specificGain: paired?.specificGain ?? [] };
  const intervals = { ...heads.intervals, specificGain: paired?.specificGainInterval ?? [] };
  const mask = [...study.settings.mask, ...liveMask];
  const isShare = measure === "robustnessShare";
  const cells = heads[measure].map((values, index) => {
    const [commonest] = rankHeads(heads.robustnessShare[index], index + 1, study.settings.mask);
    return values.map((value, column): Cell => {
      const marks: Mark[] = column + 1 === commonest ? ["robustness"] : [];
      if (isMasked(mask, index + 1, column + 1)) marks.push("masked");
      const details = isShare
        ? {}
        : {
            ...intervalDetails(intervals[measure][index][column]),
            "share as Robustness Head": heads.robustnessShare[index][column],
          };
      return { value, marks, details };
    });
  });

  const flat = heads[measure].flat();
  const top = flat.indexOf(Math.max(...flat));
  const [layer, head] = [Math.floor(top / study.model.heads), top % study.model.heads];
  const share = percent(heads.robustnessShare[layer][head]);
  const lead = isShare
    ? "is most often a Robustness Head"
    : `has the highest mean ${MEASURE_NAMES[measure]}, ${flat[top].toFixed(3)}, and is the Robustness Head`;
  const scale = isShare
    ? { name: "share as Robustness Head", max: roundMax(flat), ink: "gain" as const }
    : headScale(measure, heads[measure]);
  return {
    kind: "heatmap",
    id: `corpus-heads-${measure}`,
    title: kind === "replaced" ? TITLES.heads : "Which heads hold it back?",
    reading: `In ${corpusPhrase(study.corpus.name)}, layer ${layer + 1}, head ${head + 1} ${lead} for ${share} of ${counted(result.n, "error word")}.`,
    context: studyContext(study, group),
    steps: layerSteps(study.model.layers),
    digits: 4,
    columnsName: "head",
    columns: headColumns(study.model.heads),
    cells,
    scale: isShare ? scale : { ...scale, name: `mean ${scale.name}` },
    notes: [],
    legend: [
      { symbol: "robustness", label: "most often the Robustness Head" },
      ...(mask.length > 0 ? [{ symbol: "masked", label: "masked" } as const] : []),
    ],
  };
}

/** Those of a study's attention map: the commonest tags, and then the special ones. */
export function attentionColumns({ occurrences }: Pick<StudyResult, "occurrences">): AttentionColumn[] {
  const tags = TAGS.filter((tag) => occurrences[tag]).sort((a, b) => occurrences[b]! - occurrences[a]!);
  return [...tags.slice(0, TAGS_SHOWN).sort(), ...SPECIAL_COLUMNS];
}

/** `relative` divides by the attention that the layer's average head gives. */
export function studyAttentionFigure(study: ShownStudy, group: string, relative: boolean): Heatmap {
  const result = study.results[group];
  const { occurrences, n } = result;
  const values = relative ? result.attentionRelative : result.attention;
  const intervals = relative ? result.attentionRelativeInterval : result.attentionInterval;
  const tags = attentionColumns(result).slice(0, -SPECIAL_COLUMNS.length);
  const keys: AttentionColumn[] = [...tags, "self", ...tokenColumns(study.model.kind)];
  const steps = layerSteps(study.model.layers);

  const overLayers = (key: AttentionColumn): number => mean(values[key]!.filter((value) => value !== null)) || 0;
  const leaders = tags
    .toSorted((a, b) => overLayers(b) - overLayers(a))
    .slice(0, 3)
    .map((tag) => {
      const value = relative ? `${overLayers(tag).toFixed(2)}×` : overLayers(tag).toFixed(3);
      return `${tag} (${value}${occurrences[tag]! < FEW_WORDS ? `, from ${counted(occurrences[tag]!, "word")}` : ""})`;
    });
  const special = percent(overLayers("prefix") + overLayers("end"));
  const verb = relative
    ? "outdo the average head most on"
    : `give ${special} to special tokens. Among the words, they look most at`;
  return {
    kind: "heatmap",
    id: `corpus-attention${relative ? "-relative" : ""}`,
    title: TITLES.attention,
    reading: `For ${counted(n, "error word")} of ${corpusPhrase(study.corpus.name)}, the Robustness Heads ${verb} ${leaders.join(", ") || "no other word"}.`,
    context: studyContext(study, group),
    steps,
    digits: 3,
    columnsName: "tag",
    columns: keys
      .map((key) => attentionColumn(key, study.model.kind))
      .map((column, index) => ({
        ...column,
        // A ratio means the same in every column.
        scale: relative ? undefined : column.scale,
        name: `${column.name} (N = ${occurrences[keys[index]] ?? 0})`,
      })),
    cells: steps.map((_, layer) =>
      keys.map((key) => {
        const value = values[key]?.[layer] ?? null;
        return value === null ? null : { value, details: intervalDetails(intervals[key]?.[layer]) };
      }),
    ),
    scale: {
      name: relative ? "times the average head's" : "attention per word",
      max: roundMax(tags.flatMap((tag) => values[tag]!)),
      ink: "attention",
    },
    notes: [],
    legend: relative ? [] : [SPECIAL_LEGEND],
  };
}
