import { UserError } from "../../base/errors.ts";
import type { InputFile } from "../../corpus/lines/bytes.ts";
import { readRecords } from "../../corpus/records.ts";
import { DIVERGENT_ABOVE } from "../scored-pair.ts";
import { droppedHeading, droppedLine, keptLine, sideLine } from "./filtered.ts";
import { outcomeOf, type Survey, surveyRow, type SurveyRow, TWO_COLUMNS } from "./survey.ts";
import { readTagLine, writeTagLine } from "./tag-line.ts";
import { reasonAt } from "./verdict.ts";

// The page reads and writes the files that the command line does.

const keptRows = ({ rows }: Survey, threshold: number): SurveyRow[] => rows.filter((row) => !reasonAt(row, threshold));

export const SURVEY_FILES = {
  kept: (survey: Survey, threshold: number): string[] => [
    ...(survey.form.heading === undefined ? [] : [`${survey.form.heading}\n`]),
    ...keptRows(survey, threshold).map(keptLine),
  ],
  source: (survey: Survey, threshold: number): string[] =>
    keptRows(survey, threshold).map(({ source }) => sideLine(source)),
  target: (survey: Survey, threshold: number): string[] =>
    keptRows(survey, threshold).map(({ target }) => sideLine(target)),
  dropped: ({ form, rows }: Survey, threshold: number): string[] => [
    droppedHeading(form.columns),
    ...rows.flatMap((row) => {
      const reason = reasonAt(row, threshold);
      return reason ? droppedLine(row, row.score, reason) : [];
    }),
  ],
  tags: ({ rows, safe }: Survey): string[] => rows.map((row) => writeTagLine(row, outcomeOf(row), safe)),
};

/** All of them stay in the page's memory, at about a kilobyte each. */
export const MAX_SURVEY_PAIRS = 300_000;

export function tooManyPairs(name: string): UserError {
  const most = MAX_SURVEY_PAIRS.toLocaleString("en");
  return new UserError(`${name} has more than ${most} pairs, which is all that the page holds. Drop a part of it.`);
}

/** Reads what `errata diverge tag` wrote. */
export async function readSurvey(file: InputFile): Promise<Survey> {
  const rows: SurveyRow[] = [];
  let safe = DIVERGENT_ABOVE;
  for await (const { record, place } of readRecords(file)) {
    const { pair, outcome, threshold } = readTagLine(record, place);
    if (rows.push(surveyRow(pair, outcome)) > MAX_SURVEY_PAIRS) throw tooManyPairs(file.name);
    safe = threshold ?? safe;
  }
  return { name: file.name, total: rows.length, form: TWO_COLUMNS, scorer: "an earlier run", safe, rows };
}
