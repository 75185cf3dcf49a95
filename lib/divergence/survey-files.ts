import type { InputFile } from "../corpus/bytes.ts";
import { readRecords } from "../corpus/records.ts";
import { UserError } from "../errors.ts";
import { droppedHeading, droppedLine, keptLine } from "./filtered.ts";
import { DIVERGENT_ABOVE } from "./scored-pair.ts";
import { outcomeOf, type Survey, surveyRow, type SurveyRow, TWO_COLUMNS } from "./survey.ts";
import { readTagLine, writeTagLine } from "./tag-line.ts";
import { isByScore, reasonAt } from "./verdict.ts";

// The page reads and writes the files that the command line does.

export const SURVEY_FILES = {
  kept: ({ form: { heading }, rows }: Survey, threshold: number): string[] => [
    ...(heading === undefined ? [] : [`${heading}\n`]),
    ...rows.filter((row) => !reasonAt(row, threshold)).map(keptLine),
  ],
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

/** Reads what `errata diverge tag` wrote. It names no threshold, but its reasons show between which scores that lay. */
export async function readSurvey(file: InputFile): Promise<Survey> {
  const rows: SurveyRow[] = [];
  let [highestKept, lowestDropped] = [DIVERGENT_ABOVE, 1];
  for await (const { record, place } of readRecords(file)) {
    const { pair, outcome, reason } = readTagLine(record, place);
    const row = surveyRow(pair, outcome);
    if (rows.push(row) > MAX_SURVEY_PAIRS) throw tooManyPairs(file.name);
    if (reason === undefined || !isByScore(row)) continue;
    if (reason === null) highestKept = Math.max(highestKept, row.score!);
    else lowestDropped = Math.min(lowestDropped, row.score!);
  }
  const rounded = Math.ceil(highestKept * 100) / 100;
  const safe = rounded < lowestDropped ? rounded : highestKept;
  return { name: file.name, total: rows.length, form: TWO_COLUMNS, scorer: "an earlier run", safe, rows };
}
