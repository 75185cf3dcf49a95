import type { Language } from "../text/languages.ts";
import { hasWords, splitWords } from "../text/words.ts";
import { readBlocks } from "./blocks.ts";
import { skipped, type CorpusEntry, type ReadOptions } from "./entry.ts";
import type { Line } from "./lines.ts";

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

/** One pair a sentence, by one annotator, so that an error which several of them corrected counts once. */
export async function* readM2(lines: AsyncIterable<Line>, options: ReadOptions): AsyncGenerator<CorpusEntry> {
  for await (const block of readBlocks(lines, (line) => SOURCE.test(line.text))) {
    if (!Array.isArray(block)) {
      yield block;
      continue;
    }
    const content = block.filter((line) => !line.text.startsWith("#"));
    if (content.length > 0) yield parseSentence(content, options);
  }
}

function parseSentence([source, ...rest]: Line[], { annotator: wanted, language }: ReadOptions): CorpusEntry {
  if (!SOURCE.test(source.text)) return skipped(source.number, "no S line before it");
  const annotations: Annotation[] = [];
  for (const line of rest) {
    const annotation = parseAnnotation(line);
    if (!annotation) return skipped(line.number, "not of the form A START END|||TYPE|||CORRECTION|||…|||…|||ANNOTATOR");
    annotations.push(annotation);
  }

  const annotator = wanted ?? Math.min(...annotations.map((annotation) => annotation.annotator));
  const own = annotations.filter((annotation) => annotation.annotator === annotator);
  if (own.length === 0 && annotations.length > 0) return skipped(source.number, `nothing by annotator ${annotator}`);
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
  const edits = ordered.map(({ start, end, type }) => ({
    noisyWord: wordsBefore[start],
    noisyEnd: wordsBefore[end],
    type,
  }));
  return { kind: "pair", line, clean, noisy, edits };
}

function tokensOf(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}
