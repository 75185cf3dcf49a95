import type { CorpusEntry } from "../corpus/entry.ts";
import { publicCorpus } from "../corpus/public.ts";
import { UserError } from "../errors.ts";
import { counted, languageName } from "../format.ts";
import type { ReferencedEntry } from "../probes/examples.ts";
import type { OnProgress } from "../progress.ts";
import type { StudyCorpus } from "../study/chunks.ts";
import { lengthOf, openLines } from "./aligned-lines.ts";

export interface ReferenceOptions {
  /** The language that they should be in. Only a public corpus is checked. */
  language?: string;
  onProgress?: OnProgress;
}

const isPlain = (entry: CorpusEntry): boolean => entry.kind === "sentence" && !entry.tags;

/** In plain text, a sentence's reference is on the same line. In a table, treebank or M2 file, the nth has line n. */
async function layoutOf(corpus: StudyCorpus): Promise<{ byLine: boolean; length: number }> {
  let [byLine, entries, lastLine] = [true, 0, 0];
  for await (const entry of corpus.entries()) {
    byLine &&= entry.kind === "skipped" || isPlain(entry);
    entries++;
    lastLine = entry.line;
  }
  return { byLine, length: byLine ? lastLine : entries };
}

/** Gives every entry its translation from a path, "-" or a public corpus, if one is named. Refuses a file of another length. */
export async function withReferences<C extends StudyCorpus>(
  corpus: C,
  source: string | undefined,
  { language, onProgress }: ReferenceOptions = {},
): Promise<Omit<C, "entries"> & StudyCorpus> {
  if (source === undefined) return corpus;
  const own = publicCorpus(source)?.language;
  if (own && language && languageName(own) !== languageName(language)) {
    throw new UserError(
      `${source} is in ${languageName(own)}, but the model translates into ${languageName(language)}. ` +
        "Give other references, or another --target.",
    );
  }
  const file = await openLines(source, onProgress);
  const { byLine, length } = await layoutOf(corpus);
  if (length > file.count || length < file.count - file.blankAtEnd) {
    const rule = byLine ? "They must match line for line, blank lines included" : "Give one line for each sentence";
    throw new UserError(
      `${corpus.name} has ${counted(length, byLine ? "line" : "sentence")}, but ${lengthOf(file)}. ${rule}.`,
    );
  }

  async function* entries(): AsyncGenerator<ReferencedEntry> {
    const lines = file.lines();
    let line = { number: 0, text: "" };
    try {
      for await (const entry of corpus.entries()) {
        const wanted = byLine ? entry.line : line.number + 1;
        while (line.number < wanted) {
          const next = await lines.next();
          if (next.done) throw new UserError(`${file.name} changed while it was read.`);
          line = next.value;
        }
        yield { ...entry, reference: line.text.trim() };
      }
    } finally {
      await lines.return(undefined);
    }
  }
  return { ...corpus, reference: { name: file.name, sha256: await file.checksum() }, entries };
}
