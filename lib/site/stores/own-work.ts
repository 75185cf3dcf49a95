import { z } from "zod";
import { shortened } from "../../base/format.ts";
import { parseWith } from "../../base/parse.ts";
import { type Experiment, parseExperiment } from "../../divergence/experiment/experiment-file.ts";
import { type Survey, surveySchema } from "../../divergence/filter/survey.ts";
import { studyName, taskCode } from "../../study/figures/names.ts";
import { parseStudy, type Study } from "../../study/study-file.ts";
import type { Kept } from "../client/kept-format.ts";
import { Shelf } from "../client/shelf.ts";

// What the user has run or dropped. A link holds only its id, so it opens in this browser alone.

export interface OwnStudy {
  study: Study;
  /** The line that says how its corpus was read. A study file has none. */
  read?: string;
  /** Its file of rows for the explorer. */
  rows?: Blob;
}

export interface OwnSurvey {
  survey: Survey;
  /** The line that says how its corpus was read. A file of tags has none. */
  read?: string;
}

export interface OwnResults {
  file: string;
  experiment: Experiment;
}

export const ownStudies = new Shelf<OwnStudy>({
  noun: "study",
  parse(json, what) {
    const schema = z.object({
      study: z.unknown(),
      read: z.string().optional(),
      rows: z.instanceof(ArrayBuffer).optional(),
    });
    const work = parseWith(schema, json, what);
    return { ...work, study: parseStudy(work.study, what), rows: work.rows && new Blob([work.rows]) };
  },
  // WebKit keeps no Blob in a private window.
  toStored: async (work) => ({ ...work, rows: await work.rows?.arrayBuffer() }),
  nameOf: ({ study }) => studyName(study),
});

export const ownSurveys = new Shelf<OwnSurvey>({
  noun: "tagged corpus",
  parse: (json, what) => parseWith(z.object({ survey: surveySchema, read: z.string().optional() }), json, what),
  nameOf: ({ survey }) => survey.name,
});

export const ownResults = new Shelf<OwnResults>({
  noun: "file of results",
  parse(json, what) {
    const { file, experiment } = parseWith(z.object({ file: z.string(), experiment: z.unknown() }), json, what);
    return { file, experiment: parseExperiment(experiment, what) };
  },
  nameOf: ({ file }) => file,
});

export function studyFileName({ corpus, model }: Study): string {
  return `${corpus.name}.${model.id}.${taskCode(model)}.study.json`;
}

export function numbered(name: string, copy: number): string {
  return copy === 1 ? name : `${name} (${copy})`;
}

/** So that its number is not what a legend cuts off. */
const NUMBERED_NAME_LENGTH = 23;

/** The study as the charts get it: its corpus has the number that tells it from another of the same name. */
export function namedStudy({ work: { study }, copy }: Kept<OwnStudy>): Study {
  if (copy === 1) return study;
  const name = numbered(shortened(study.corpus.name, NUMBERED_NAME_LENGTH), copy);
  return { ...study, corpus: { ...study.corpus, name } };
}

/** The ids of a link that are on one of these shelves, which have been loaded. `problems` is told of the rest. */
export function keptAmong(
  ids: string[] = [],
  shelves: Pick<Shelf<unknown>, "find">[],
  problems: string[],
): string[] | undefined {
  const kept = ids.filter((id) => shelves.some((shelf) => shelf.find(id)));
  if (kept.length < ids.length) {
    problems.push(
      "This link names someone’s own work, which a link cannot carry and this browser does not have. Drop its file here to see it.",
    );
  }
  return kept.length > 0 ? kept : undefined;
}
