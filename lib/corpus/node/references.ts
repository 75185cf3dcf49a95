import { UserError } from "../../base/errors.ts";
import { counted } from "../../base/format.ts";
import { unspacedScript } from "../../metrics/unspaced-script.ts";
import type { StudyCorpus } from "../corpus.ts";
import { type CorpusEntry, type ReferencedEntry, skipped } from "../entry.ts";
import { checkLanguage, type LanguageOptions } from "../language-check.ts";
import { lengthOf } from "../lines/line-file.ts";
import type { Line } from "../lines/lines.ts";
import { publicCorpus } from "../public.ts";
import { ChoiceNeeded } from "../reading-error.ts";
import { type LineFile, openLines } from "./aligned-lines.ts";
import type { ReadingHooks } from "./corpora.ts";

export interface ReferenceOptions extends LanguageOptions, ReadingHooks {
  /** The language that they should be in. Left out, it is checked when a study begins. */
  language?: string;
}

const isPlain = (entry: CorpusEntry): boolean => entry.kind === "sentence" && !entry.tags;

/** In plain text, a sentence's reference is on the same line. In a table, treebank or M2 file, the nth has line n. */
async function layoutOf(corpus: StudyCorpus): Promise<{ byLine: boolean; length: number }> {
  let [allPlain, entries, lastLine] = [true, 0, 0];
  for await (const entry of corpus.entries()) {
    allPlain &&= entry.kind === "skipped" || isPlain(entry);
    entries++;
    lastLine = entry.line;
  }
  const byLine = corpus.reading ? corpus.reading.format === "text" : allPlain;
  return { byLine, length: byLine ? lastLine : entries };
}

async function openReferences(source: string, options: ReferenceOptions): Promise<LineFile> {
  const { language, anyLanguage, onProgress, onReading } = options;
  const own = publicCorpus(source)?.language;
  // Before it is downloaded.
  if (own && !anyLanguage) await checkLanguage({ name: source, language: own, lines: [] }, language, "target");
  const file = await openLines(source, onProgress, {
    language,
    anyLanguage,
    onReading,
    side: "target",
    asReference: true,
  }).catch((cause: unknown) => {
    if (!(cause instanceof ChoiceNeeded)) throw cause;
    const advice = "Name the column of references for its language, or give them one a line.";
    throw new UserError(`${source} is a table with several columns of text. ${advice}`, { cause });
  });
  const script = unspacedScript(file.reading.firstRows.flat());
  if (!script) return file;
  throw new UserError(
    `${file.name} is in ${script} script, which has no spaces for BLEU to split words at. ` +
      "Leave the references out, and score the model's translations with sacreBLEU, which has tokenizers for such scripts.",
  );
}

/** Gives every entry its translation from a path, "-" or a public corpus, if one is named. Refuses a file of another length. */
export async function withReferences<C extends StudyCorpus>(
  corpus: C,
  source: string | undefined,
  options: ReferenceOptions = {},
): Promise<Omit<C, "entries"> & StudyCorpus> {
  if (source === undefined) return corpus;
  const file = await openReferences(source, options);
  const { byLine, length } = await layoutOf(corpus);
  if (length > file.count || length < file.count - file.blankAtEnd) {
    const rule = byLine ? "They must match line for line, blank lines included" : "Give one line for each sentence";
    throw new UserError(
      `${corpus.name} has ${counted(length, byLine ? "line" : "sentence")}, but ${lengthOf(file)}. ${rule}.`,
    );
  }

  async function* entries(): AsyncGenerator<ReferencedEntry> {
    const lines = file.lines();
    let line: Line = { number: 0, text: "" };
    try {
      for await (const entry of corpus.entries()) {
        const wanted = byLine ? entry.line : line.number + 1;
        while (line.number < wanted) {
          const next = await lines.next();
          if (next.done) throw new UserError(`${file.name} changed while it was read.`);
          line = next.value;
        }
        if (line.fault && entry.kind !== "skipped") yield skipped(entry.line, `its reference is ${line.fault}`);
        else yield { ...entry, reference: line.text.trim() };
      }
    } finally {
      await lines.return(undefined);
    }
  }
  let { count } = corpus;
  if (count !== undefined && file.reading.skipped > 0) {
    count = 0;
    for await (const { kind } of entries()) if (kind !== "skipped") count++;
  }
  const reference = { name: file.name, sha256: await file.checksum() };
  return { ...corpus, count, reference, languages: { ...corpus.languages, ...file.languages }, entries };
}
