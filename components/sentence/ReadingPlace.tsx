import type { JSX } from "react";
import { quoted, shortened } from "../../lib/base/format.ts";
import type { Subject } from "../../lib/sentence/figures/sentence.ts";
import { readableWords } from "../../lib/sentence/readable-words.ts";
import { revealingWord } from "../../lib/sentence/surprise.ts";
import { changeView } from "../../lib/site/stores/sentence/sentence.ts";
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
        value={String(error.after)}
        options={readable.map((word, after) => [
          String(after),
          shortened(textOf(word), 16) + (after ? ` (+${after})` : ""),
        ])}
        onChange={(after) => changeView({ after: Number(after) })}
      />
      {revealing !== undefined && (
        <button className="button button-primary" onClick={() => changeView({ after: readable.indexOf(revealing) })}>
          Read at {quoted(textOf(revealing))}
        </button>
      )}
    </>
  );
}
