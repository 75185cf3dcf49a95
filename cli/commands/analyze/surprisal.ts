import { sum } from "../../../lib/base/arrays.ts";
import { quoted, shortened } from "../../../lib/base/format.ts";
import type { Continuation } from "../../../lib/model/predict/continuation.ts";
import type { Analysis, Expected } from "../../../lib/sentence/analysis.ts";
import { chance } from "../../../lib/sentence/surprise.ts";
import { table } from "../../shared/table.ts";

export type Continuations = Record<"clean" | "noisy", Continuation>;

/** A clean word that the noisy sentence lacks gets a row of its own, so that both columns add up. */
function surprisalTable({ words, cleanWords, surprisal }: Analysis): string {
  const { clean, noisy } = surprisal!;
  const cell = (value?: number): string => value?.toFixed(2) ?? "";
  const lacking = [...cleanWords.keys()].filter((word) => !words.some(({ cleanWord }) => cleanWord === word));
  const rowsUpTo = (end: number): string[][] =>
    lacking
      .splice(0, lacking.filter((word) => word < end).length)
      .map((word) => [`(${shortened(cleanWords[word].text, 20)})`, cell(clean[word]), ""]);
  return table([
    ["surprisal, nats", "clean", "noisy"],
    ...words.flatMap(({ text, cleanWord }, word) => {
      const original = cleanWord === null ? text : cleanWords[cleanWord].text;
      const name = [...new Set([original, text])].map((each) => shortened(each, 20)).join(" → ");
      return [...rowsUpTo(cleanWord ?? 0), [name, cell(clean[cleanWord ?? -1]), cell(noisy[word])]];
    }),
    ...rowsUpTo(Infinity),
    ["total", cell(sum(clean)), cell(sum(noisy))],
  ]);
}

function expectedName({ text, probability, lengthens }: Expected): string {
  const name = text.trim() ? quoted((lengthens ? "-" : "") + text) : text ? "a break" : "the end";
  return `${name} ${chance(probability)}`;
}

/** What a causal model predicts. */
export function surprisalReport(analysis: Analysis, continuations: Continuations): string[] {
  const goesOn = ({ text, cut }: Continuation): string =>
    text.trim().replace(/\s+/g, " ") + (cut ? "…" : "") || "(it ends there)";
  return [
    surprisalTable(analysis),
    [
      ...analysis.errors.map(
        ({ span, expected }) => `At word ${span.noisyWord + 1} it expected ${expected!.map(expectedName).join(", ")}.`,
      ),
      `After the clean sentence  ${goesOn(continuations.clean)}`,
      `After the noisy sentence  ${goesOn(continuations.noisy)}`,
    ].join("\n"),
  ];
}
