import type { Language } from "../../text/languages.ts";
import { isTag, type Tag } from "../../text/tags.ts";
import { headsOfWords, type TreeToken } from "../../text/tree.ts";
import { splitWords } from "../../text/words.ts";
import { type CorpusEntry, type ReadOptions, skipped } from "../entry.ts";
import type { Line } from "../lines/lines.ts";
import { readBlocks } from "./blocks.ts";

const COLUMNS = 10;
/** A word (3), a token of several words (3-4), or an empty node (3.1). */
const ID = /^(\d+)(?:-(\d+)|(\.\d+))?$/;

interface Row {
  id: number;
  /** The last word of a multiword token. */
  rangeEnd: number | null;
  form: string;
  tag: Tag | null;
  /** The ID of its head; 0 for the root, and NaN where the file gives none. */
  head: number;
  spaceAfter: boolean;
}

export function looksLikeConllu(lines: Line[]): boolean {
  return lines.some(({ text }) => text.startsWith("1\t") && text.trimEnd().split("\t").length === COLUMNS);
}

export async function* readConllu(lines: AsyncIterable<Line>, { language }: ReadOptions): AsyncGenerator<CorpusEntry> {
  for await (const block of readBlocks(lines, startsSentence)) {
    if (!Array.isArray(block)) yield block;
    else if (!block.every(isComment)) yield parseSentence(block, language);
  }
}

function isComment(line: Line): boolean {
  return line.text.trimStart().startsWith("#");
}

/** At the first comment or first word, unless the line before belongs to the same opening. */
function startsSentence(line: Line, previous: Line): boolean {
  const opens = isComment(line) || /^\s*(1|1-\d+|0\.1)\t/.test(line.text);
  return opens && !isComment(previous) && !/^\s*(1-\d+|0\.\d+)\t/.test(previous.text);
}

function parseSentence(block: Line[], language?: Language): CorpusEntry {
  const rows: Row[] = [];
  let wordCount = 0;
  for (const line of block) {
    if (isComment(line)) continue;
    const fields = line.text.trim().split("\t");
    if (fields.length !== COLUMNS) return skipped(line.number, `not ${COLUMNS} tab-separated columns`);
    const [id, form, , tag, , , head] = fields;
    const [, first, last, emptyNode] = ID.exec(id) ?? [];
    if (emptyNode) continue;
    if (Number(first) !== wordCount + 1) return skipped(line.number, `ID ${id} where ${wordCount + 1} should follow`);
    if (tag !== "_" && !isTag(tag)) return skipped(line.number, `"${tag}" is not a Universal POS tag`);
    if (!last) wordCount++;
    const spaceAfter = !fields[COLUMNS - 1].split("|").includes("SpaceAfter=No");
    rows.push({
      id: Number(first),
      rangeEnd: last ? Number(last) : null,
      form,
      tag: isTag(tag) ? tag : null,
      head: Number(head),
      spaceAfter,
    });
  }
  return sentenceOf(rows, block[0].number, language);
}

/** The text is rebuilt from the rows, not taken from its optional comment, so that every word has a token under it. */
function sentenceOf(rows: Row[], line: number, language?: Language): CorpusEntry {
  const tokens = rows.filter((row) => row.rangeEnd === null);
  const tokenAt: number[] = [];
  const spans: TreeToken[] = [];
  let text = "";
  let written = 0;
  for (const { id, rangeEnd, form, spaceAfter } of rows) {
    if (id <= written) continue;
    written = rangeEnd ?? id;
    if (written < id || written > tokens.length) return skipped(line, `the token "${form}" lacks some of its words`);
    for (const { head } of tokens.slice(id - 1, written)) {
      spans.push({ start: text.length, end: text.length + form.length, head: head - 1 });
    }
    text += spaceAfter ? `${form} ` : form;
    while (tokenAt.length < text.length) tokenAt.push(id - 1);
  }
  text = text.trimEnd();

  const words = splitWords(text, language);
  if (words.length === 0) return skipped(line, "a sentence with no words");
  const tokenTags = tokens.flatMap((token) => token.tag ?? []);
  const heads = headsOfWords(words, spans);
  const sentence = { kind: "sentence" as const, line, text, ...(heads && { heads }) };
  if (tokenTags.length < tokens.length) return sentence;
  const tags = words.map((word) => tokenTags[tokenAt[word.start]]);
  return { ...sentence, tags, tokens: { words: tokens.map((token) => token.form), tags: tokenTags } };
}
