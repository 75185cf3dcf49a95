import type { JSX } from "react";
import { quoted, shortened } from "../../lib/base/format.ts";
import type { Subject } from "../../lib/sentence/figures/sentence.ts";
import { readableWords, revealingWord } from "../../lib/sentence/surprise.ts";
import { readAt } from "../../lib/site/stores/sentence/actions.ts";
import { Select } from "../controls/Choices.tsx";

/** Moves a decoder-only model's reading to a word after the error, and points to the word at which the error shows. */
export function ReadingPlace({ subject: { analysis, error } }: { subject: Subject }): JSX.Element | null {
  const readable = readableWords(analysis, error);
  if (readable.length < 2) return null;
  const textOf = (word: number): string => analysis.words[word].text;
  const revealing = error.after ? undefined : revealingWord(analysis, error);
  return (
    <>
      <Select
        label="Read at"
        value={String(error.word)}
        options={readable.map((word, after) => [
          String(word),
          shortened(textOf(word), 16) + (after ? ` (+${after})` : ""),
        ])}
        onChange={(word) => readAt(analysis, Number(word))}
      />
      {revealing !== undefined && (
        <button className="button button-primary" onClick={() => readAt(analysis, revealing)}>
          Read at {quoted(textOf(revealing))}
        </button>
      )}
    </>
  );
}
