import { messageOf, UserError } from "../../base/errors.ts";
import { decode, newFacts } from "../lines/decode.ts";
import { type Line, MAX_LINE_LENGTH } from "../lines/lines.ts";
import type { TextFile } from "../lines/text-file.ts";
import type { Row } from "../table/rows.ts";
import type { Grid } from "../table/table.ts";
import { recordRow } from "./json-lines.ts";

/** These hold the formatting codes of the document that was translated, not its text. */
const CODES = new Set(["bpt", "ept", "it", "ph", "ut"]);
const BREAK = /^(<br\s*\/?>|\\(n|par|line|tab))\s*$/i;

interface Unit {
  line: number;
  /** By language. */
  segments: Map<string, string>;
}

const baseOf = (language: string): string => language.split(/[_-]/)[0];

export const looksLikeTmx = (sample: Line[]): boolean =>
  /^\s*</.test(sample[0].text) && sample.some(({ text }) => /<tmx[\s>]|<tmx$/.test(text));

/** A translation memory. Its languages are the columns. */
export async function tmxGrid({ name, bytes }: TextFile): Promise<Grid> {
  const { SaxesParser } = await import("saxes");
  const facts = newFacts();

  async function* units(): AsyncGenerator<Unit> {
    const parser = new SaxesParser();
    const done: Unit[] = [];
    let unit: Unit = { line: 0, segments: new Map() };
    let [language, inSegment, codeDepth] = ["", false, 0];
    parser.on("opentag", ({ name: tag, attributes }) => {
      // Units that share a line still need numbers of their own.
      if (tag === "tu") unit = { line: Math.max(parser.line, unit.line + 1), segments: new Map() };
      if (tag === "tuv") language = (attributes["xml:lang"] ?? attributes.lang ?? "").toLowerCase();
      if (tag === "seg") inSegment = !unit.segments.has(language);
      if (tag === "ph" && attributes.type === "lb") addText(" ");
      if (CODES.has(tag)) codeDepth++;
    });
    parser.on("closetag", ({ name: tag }) => {
      if (tag === "tu") done.push(unit);
      if (tag === "seg") inSegment = false;
      if (CODES.has(tag)) codeDepth--;
    });
    function addText(text: string): void {
      const before = unit.segments.get(language) ?? "";
      const added = codeDepth === 0 ? text : BREAK.test(text) && /\S$/.test(before) ? " " : "";
      if (inSegment && added && before.length <= MAX_LINE_LENGTH) unit.segments.set(language, before + added);
    }
    parser.on("text", addText);
    parser.on("cdata", addText);
    parser.on("error", (cause) => {
      throw new UserError(`${name} is TMX that is damaged or cut short, at ${messageOf(cause)}`, { cause });
    });
    let started = false;
    for await (const text of decode(bytes(), name, facts)) {
      parser.write(started ? text : text.trimStart());
      started = true;
      yield* done.splice(0);
    }
    parser.close();
  }

  const languages = new Set<string>();
  /** Languages of which one unit has two regions, which are then two sides. */
  const contrasted = new Set<string>();
  for await (const { segments } of units()) {
    const bases = [...segments.keys()].map(baseOf);
    for (const language of segments.keys()) languages.add(language);
    for (const [index, base] of bases.entries()) if (bases.indexOf(base) < index) contrasted.add(base);
  }
  /** A memory that has en-GB in some units and en-US in others has one English side. */
  function columnOf(language: string): string {
    const base = baseOf(language);
    const isMixed = [...languages].some((other) => other !== language && baseOf(other) === base);
    return isMixed && !contrasted.has(base) ? base : language;
  }
  const columns = new Map([...languages].map((language) => [language, columnOf(language)]));
  const names = [...new Set(columns.values())];
  async function* rows(): AsyncGenerator<Row> {
    for await (const { line, segments } of units()) {
      yield recordRow(line, names, new Map([...segments].map(([language, text]) => [columns.get(language)!, text])));
    }
  }
  return { name, format: "TMX", names, rows, facts: () => ({ encoding: facts.encoding, notes: [] }) };
}
