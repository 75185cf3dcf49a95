import { resolve } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { UserError } from "../../../lib/base/errors.ts";
import { counted } from "../../../lib/base/format.ts";
import { droppedHeading, droppedLine, keptLine, sideLine } from "../../../lib/divergence/filter/filtered.ts";
import { listReasons, REASONS } from "../../../lib/divergence/filter/verdict.ts";
import { SIDE_NAMES } from "../../../lib/divergence/judge.ts";
import { DIVERGENT_ABOVE } from "../../../lib/divergence/scored-pair.ts";
import { DEFAULT_SIMILARITY } from "../../../lib/divergence/tagger/default-encoder.ts";
import type { OutputKind } from "../../shared/outputs.ts";
import { showProgress } from "../../shared/progress.ts";
import { type StreamFile, streamFile, type StreamFlags, withStreamFlags } from "../../shared/stream.ts";
import { checkFilterFlags, type Decision, type FilterFlags, openFilter } from "./filters.ts";
import {
  type JudgingFlags,
  pairsToJudge,
  withEncoderFlag,
  withPairArguments,
  withTaggerFlags,
  writeJudged,
} from "./judging.ts";

const KEPT_PAIRS: OutputKind = { name: "an earlier output of filter" };
const DROPPED_PAIRS: OutputKind = {
  name: "an earlier file of dropped pairs",
  // Only the first shard has the heading.
  recognises: (start) => new RegExp(`^(line\tscore\treason|\\d+\t[-\\d.]*\t(${REASONS.join("|")}))\t`).test(start),
};

interface Flags extends FilterFlags, JudgingFlags, StreamFlags {
  dropped?: string;
}

/** The kept pairs' one file, or a file for each side, and then the dropped pairs'. None stands for standard output. */
async function outputsOf(flags: Flags, inputs: (string | undefined)[]): Promise<(StreamFile | undefined)[]> {
  const { out, dropped, force } = flags;
  const kept = out?.split(",") ?? [undefined];
  const named = [...kept, dropped].filter((path) => path !== undefined);
  if (kept.length > 2) throw new UserError("--out takes one file, or one for each side, as in kept.en,kept.fr.");
  if (new Set(named.map((path) => resolve(path))).size < named.length || [kept[1], dropped].includes("-")) {
    throw new UserError("Give each output a file of its own.");
  }
  const packed = named.find((path) => /\.(gz|xlsx|tmx)$/i.test(path));
  if (packed) throw new UserError(`filter writes plain text, so ${packed} would be misnamed. Give another extension.`);
  const files = [];
  for (const path of kept) files.push(await streamFile({ out: path, force }, KEPT_PAIRS, inputs));
  return dropped === undefined ? files : [...files, await streamFile({ out: dropped, force }, DROPPED_PAIRS, inputs)];
}

/** Only the kept rows of a CSV are CSV. */
function checkCsvNames({ out, dropped }: Flags, format: string): void {
  const tabbed = format === "CSV" || out?.includes(",") ? [dropped] : [out, dropped];
  const misnamed = tabbed.find((path) => /\.csv$/i.test(path ?? ""));
  if (misnamed) throw new UserError(`${misnamed} would not be CSV, and so would be misnamed. Give another extension.`);
}

async function filter(first: string, second: string | undefined, flags: Flags): Promise<void> {
  checkFilterFlags(flags);
  const [out, ...others] = await outputsOf(flags, [first, second, flags.scores]);
  // A sentence encoder reads both sides alike, in any language that it knows.
  const anyLanguage = flags.anyLanguage || flags.by === "similarity";
  const corpus = await pairsToJudge(first, second, { ...flags, anyLanguage });
  checkCsvNames(flags, corpus.reading.format);
  const { decisions, rule, source } = await openFilter(corpus, { ...flags, onProgress: showProgress });

  const bySide = flags.out?.includes(",") ?? false;
  // Two files come out in the order that they went in.
  const { columns: roles, offered } = corpus.reading;
  const sides = second !== undefined && roles[0].column !== offered[0] ? SIDE_NAMES.toReversed() : SIDE_NAMES;
  const { heading, columns } = corpus.form;
  const keptHeadings = bySide ? ["", ""] : [heading === undefined ? "" : `${heading}\n`];
  function textsOf({ pair, score, reason }: Decision): string[] {
    const kept = bySide ? sides.map((side) => sideLine(pair[side])) : [keptLine(pair)];
    const dropped = flags.dropped === undefined ? [] : [reason ? droppedLine(pair, score, reason) : ""];
    return [...kept.map((text) => (reason ? "" : text)), ...dropped];
  }
  const counts = await writeJudged(corpus, out, {
    counts: ["kept", ...REASONS],
    headings: [...keptHeadings, droppedHeading(columns)],
    others: others as StreamFile[],
    async *outcomes(skipped) {
      for await (const chunk of decisions(skipped)) {
        yield chunk.map((one) => ({
          ...one,
          line: one.pair.line,
          counts: [one.reason ?? "kept"],
          texts: textsOf(one),
        }));
      }
    },
    job: async () => ({ filter: rule, source: await source(), anyLanguage, bySide }),
  });
  if (!counts) return;
  console.error(
    `Kept ${counts.kept.toLocaleString("en")} of ${counted(corpus.count, "pair")}: those whose ${rule}, and that no rule drops.`,
  );
  const advice = flags.dropped === undefined ? " To see them, add --dropped FILE." : "";
  if (counts.kept < corpus.count) console.error(`Dropped ${listReasons(counts)}.${advice}`);
}

function fraction(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError("Give a number from 0 to 1.");
}

export function filterCommand(): Command {
  const strict = new Option("--strict", `keep only the paper's EQUIVALENTS, of a score up to ${DIVERGENT_ABOVE}`);
  const command = new Command("filter")
    .description("print the rows that are translations; --out A,B writes a file for each side")
    .addOption(strict.conflicts("threshold"))
    .option(
      "--threshold <number>",
      `the highest score (default: the tagger's safe one) or lowest cosine (default: ${DEFAULT_SIMILARITY}) to keep`,
      fraction,
    )
    .option("--dropped <file>", "write the other rows here, as a TSV with each one's line, score and reason")
    .option("--scores <file>", "judge by what `errata diverge tag` wrote for this corpus, with no model run")
    .addOption(new Option("--by <method>", "what decides").choices(["tagger", "similarity"]).default("tagger"));
  return withEncoderFlag(withTaggerFlags(withStreamFlags(withPairArguments(command)))).action(filter);
}
