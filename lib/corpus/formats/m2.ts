import { UserError } from "../../base/errors.ts";
import type { Language } from "../../text/languages.ts";
import { hasWords, splitWords } from "../../text/words.ts";
import { type CorpusEntry, type Edit, skipped } from "../entry.ts";
import type { Line } from "../lines/lines.ts";
import type { TextFile } from "../lines/text-file.ts";
import { readBlocks } from "./blocks.ts";

/** An A line: the tokens from `start` up to `end` should be `correction`. */
interface Annotation {
  line: number;
  start: number;
  end: number;
  type: string;
  correction: string[];
  annotator: number;
}

const SOURCE = /^\s*S(\s|$)/;
const SPAN = /^A\s+(-?\d+)\s+(-?\d+)$/;
/** No error, and the two marks for an error that its annotator could not correct. */
const UNCORRECTED = new Set(["noop", "unk", "um"]);

export function looksLikeM2(lines: Line[]): boolean {
  const texts = lines.map((line) => line.text);
  const hasSource = texts.some((text) => SOURCE.test(text));
  // A file can open on a long stretch of sentences with no error.
  const allSources = texts.length > 1 && texts.every((text) => SOURCE.test(text));
  return allSources || (hasSource && lines.some((line) => parseAnnotation(line) !== null));
}

/** One annotator for the whole file, so that the corrections are not a mixture of several people's. */
export async function chooseAnnotator(
  file: TextFile,
  wanted?: number,
): Promise<{ annotator: number; notes: string[] }> {
  const found = new Set<number>();
  for await (const line of file.lines()) {
    const annotation = parseAnnotation(line);
    if (annotation) found.add(annotation.annotator);
  }
  const all = [...found].sort((a, b) => a - b);
  const annotator = wanted ?? all[0] ?? 0;
  if (all.length > 0 && !found.has(annotator)) {
    throw new UserError(`${file.name} has nothing by annotator ${annotator}. Its annotators are ${all.join(", ")}.`);
  }
  return {
    annotator,
    notes: all.length > 1 ? [`the corrections of annotator ${annotator}, one of ${all.length}`] : [],
  };
}

/** One pair a sentence, by one annotator, so that an error which several of them corrected counts once. */
export async function* readM2(
  lines: AsyncIterable<Line>,
  annotator: number,
  language?: Language,
): AsyncGenerator<CorpusEntry> {
  for await (const block of readBlocks(lines, (line) => SOURCE.test(line.text))) {
    if (!Array.isArray(block)) {
      yield block;
      continue;
    }
    const content = block.filter((line) => !line.text.startsWith("#"));
    if (content.length > 0) yield parseSentence(content, annotator, language);
  }
}

function parseSentence([source, ...rest]: Line[], annotator: number, language?: Language): CorpusEntry {
  if (!SOURCE.test(source.text)) return skipped(source.number, "no S line before it");
  const annotations: Annotation[] = [];
  for (const line of rest) {
    const annotation = parseAnnotation(line);
    if (!annotation) return skipped(line.number, "not of the form A START END|||TYPE|||CORRECTION|||…|||…|||ANNOTATOR");
    annotations.push(annotation);
  }

  // An annotator with no line changed nothing.
  const own = annotations.filter((annotation) => annotation.annotator === annotator);
  const corrections = own.filter(({ type }) => !UNCORRECTED.has(type.toLowerCase()));
  return correct(tokensOf(source.text).slice(1), corrections, source.number, language);
}

function parseAnnotation({ number, text }: Line): Annotation | null {
  const fields = text.split("|||").map((field) => field.trim());
  const span = SPAN.exec(fields[0]);
  if (!span || fields.length !== 6 || !/^\d+$/.test(fields[5])) return null;
  const [firstAlternative] = fields[2].split("||");
  return {
    line: number,
    start: Number(span[1]),
    end: Number(span[2]),
    type: fields[1],
    correction: firstAlternative === "-NONE-" ? [] : tokensOf(firstAlternative),
    annotator: Number(fields[5]),
  };
}

function correct(tokens: string[], corrections: Annotation[], line: number, language?: Language): CorpusEntry {
  const ordered = corrections.toSorted((a, b) => a.start - b.start || a.end - b.end);
  const corrected: string[] = [];
  let copied = 0;
  for (const { line, start, end, correction } of ordered) {
    if (start < 0 || end < start || end > tokens.length) {
      return skipped(line, `the span ${start} ${end} is not within the sentence's ${tokens.length} tokens`);
    }
    if (start < copied) return skipped(line, "it overlaps another correction by the same annotator");
    corrected.push(...tokens.slice(copied, start), ...correction);
    copied = end;
  }
  const clean = [...corrected, ...tokens.slice(copied)].join(" ");
  const noisy = tokens.join(" ");
  if (!hasWords(clean) || !hasWords(noisy)) return skipped(line, "the sentence or its correction is empty");

  // A token such as "3.5" is several words.
  const wordsBefore = [0];
  tokens.forEach((token, index) => wordsBefore.push(wordsBefore[index] + splitWords(token, language).length));
  let added = 0;
  const edits = ordered.map(({ start, end, type, correction }): Edit => {
    const [noisyWord, noisyEnd] = [wordsBefore[start], wordsBefore[end]];
    const cleanWord = noisyWord + added;
    const cleanEnd = cleanWord + splitWords(correction.join(" "), language).length;
    added = cleanEnd - noisyEnd;
    return { noisyWord, noisyEnd, cleanWord, cleanEnd, type };
  });
  return { kind: "pair", line, clean, noisy, edits };
}

function tokensOf(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}
