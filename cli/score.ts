import { Command, InvalidArgumentError } from "commander";
import {
  corpusScores,
  METRIC_NAMES,
  sentenceScores,
  sentenceStatistics,
  SIGNATURES,
  sumStatistics,
  type Scores,
} from "../lib/metrics/scores.ts";
import { openAlignedLines } from "../lib/node/aligned-lines.ts";
import { print } from "./print.ts";
import { showProgress } from "./progress.ts";

interface Flags {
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

async function score({ hypotheses, references, json, sentences = false }: Flags): Promise<void> {
  const { count, rows } = await openAlignedLines([hypotheses, references], showProgress);
  const report = json ? JSON_REPORT : TEXT_REPORT;
  let total = sumStatistics([]);
  let line = 0;
  for await (const [hypothesis, reference] of rows()) {
    const statistics = sentenceStatistics(hypothesis, reference);
    total = sumStatistics([total, statistics]);
    line++;
    if (sentences && !(await print(report.sentence(line, sentenceScores(statistics))))) return;
    if (!sentences && count >= LINES_WORTH_A_BAR) {
      showProgress({ stage: "Scoring", done: line, total: count, unit: "items" });
    }
  }
  await print(report.corpus(count, corpusScores(total), sentences));
}

function onlyOne(file: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError("Errata scores against one reference for each line.");
  return file;
}

export function scoreCommand(): Command {
  return new Command("score")
    .description("score translations with BLEU and chrF, as sacreBLEU does")
    .requiredOption("--hypotheses <file>", "the translations, one a line, or - for standard input")
    .requiredOption(
      "--references <file>",
      "their references, line for line, or a public corpus such as ntrex-de",
      onlyOne,
    )
    .option("--sentences", "print each line's scores too")
    .option("--json", "print JSON")
    .action(score);
}
