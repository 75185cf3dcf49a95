import { Command, InvalidArgumentError } from "commander";
import { UserError } from "../../lib/base/errors.ts";
import { checkSameLanguage } from "../../lib/corpus/language-check.ts";
import { type AlignedLines, openAlignedLines } from "../../lib/corpus/node/aligned-lines.ts";
import { isWithin, publicCorpus } from "../../lib/corpus/public.ts";
import { ChoiceNeeded } from "../../lib/corpus/reading-error.ts";
import {
  corpusScores,
  METRIC_NAMES,
  type Scores,
  sentenceScores,
  sentenceStatistics,
  SIGNATURES,
  sumStatistics,
} from "../../lib/metrics/scores.ts";
import { unspacedScript } from "../../lib/metrics/unspaced-script.ts";
import { print } from "../shared/print.ts";
import { showProgress } from "../shared/progress.ts";
import { type LineFlags, printReading, withAdvice, withLineFlags } from "../shared/reading.ts";

interface Flags extends LineFlags {
  hypotheses: string;
  references: string;
  json?: boolean;
  sentences?: boolean;
}

const LINES_WORTH_A_BAR = 20_000;

/** The output comes in pieces, so that no sentence has to be kept. */
interface Report {
  sentence(line: number, scores: Scores): string;
  corpus(lines: number, scores: Scores, afterSentences: boolean): string;
}

const TEXT_REPORT: Report = {
  sentence: (line, { bleu, chrf }) =>
    `${line === 1 ? "line\tBLEU\tchrF\n" : ""}${line}\t${bleu.toFixed(2)}\t${chrf.toFixed(2)}\n`,
  corpus: (_, scores, afterSentences) =>
    (afterSentences ? "\n" : "") +
    (["bleu", "chrf"] as const)
      .map((metric) => `${METRIC_NAMES[metric]} ${scores[metric].toFixed(2).padStart(6)}  ${SIGNATURES[metric]}\n`)
      .join(""),
};

const JSON_REPORT: Report = {
  sentence: (line, scores) => (line === 1 ? '{"sentences":[' : ",") + JSON.stringify(scores),
  corpus(lines, scores, afterSentences) {
    const { bleu, chrf } = SIGNATURES;
    const json = JSON.stringify({ ...scores, lines, signatures: afterSentences ? SIGNATURES : { bleu, chrf } });
    return `${afterSentences ? `],${json.slice(1)}` : json}\n`;
  },
};

async function open({ hypotheses, references, format, columns, anyLanguage }: Flags): Promise<AlignedLines> {
  const aligned = await openAlignedLines([hypotheses, references], showProgress, { format, columns }).catch((error) => {
    if (!(error instanceof ChoiceNeeded)) throw error;
    const advice = "Pass --columns HYPOTHESES,REFERENCES, by name or number, and nothing for a file that is no table.";
    throw new UserError(`${error.message}\n${advice}`, { cause: error });
  });
  const [offered, wanted] = aligned.files.map(({ languages }) => languages.source!);
  const script = unspacedScript(wanted.lines.map(({ text }) => text));
  if (script) {
    throw new UserError(
      `${wanted.name} is in ${script} script, which has no spaces for BLEU to split words at. ` +
        "Score it with sacreBLEU, which has tokenizers for such scripts, or split both files into words first.",
    );
  }
  const doubtful = anyLanguage ? [] : await checkSameLanguage(offered, wanted);
  printReading(aligned.files[0].reading);
  printReading({ ...aligned.files[1].reading, doubtful });
  return aligned;
}

async function score(flags: Flags): Promise<void> {
  const { json, sentences = false } = flags;
  const { count, rows } = await withAdvice(open(flags));
  const report = json ? JSON_REPORT : TEXT_REPORT;
  let total = sumStatistics([]);
  let [line, scored] = [0, 0];
  const misaligned = publicCorpus(flags.references)?.misaligned;
  for await (const [hypothesis, reference] of rows()) {
    const statistics = sentenceStatistics(hypothesis, reference);
    if (!isWithin(++line, misaligned)) [total, scored] = [sumStatistics([total, statistics]), scored + 1];
    if (sentences && !(await print(report.sentence(line, sentenceScores(statistics))))) return;
    if (!sentences && count >= LINES_WORTH_A_BAR) {
      showProgress({ stage: "Scoring", done: line, total: count, unit: "items" });
    }
  }
  if (scored < count)
    console.error(
      `Left out of the total: ${count - scored} lines that are misaligned in ${flags.references} as it is published.`,
    );
  await print(report.corpus(scored, corpusScores(total), sentences));
}

function onlyOne(file: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError("Errata scores against one reference for each line.");
  return file;
}

export function scoreCommand(): Command {
  const command = new Command("score")
    .description("score translations with BLEU and chrF, as sacreBLEU does")
    .requiredOption("--hypotheses <file>", "the translations, one a line, or - for standard input")
    .requiredOption(
      "--references <file>",
      "their references, line for line, or a public corpus such as ntrex-de",
      onlyOne,
    )
    .option("--sentences", "print each line's scores too")
    .option("--json", "print JSON");
  return withLineFlags(command, "columns, as hypotheses,references").action(score);
}
