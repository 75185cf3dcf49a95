import type { JSX } from "react";
import type { Word } from "../../lib/text/words.ts";

interface Props {
  text: string;
  word: Word | undefined;
  correction: string;
}

/** A noisy sentence with its error word marked, and the clean word after it. */
export function MarkedSentence({ text, word, correction }: Props): JSX.Element {
  if (!word) return <>{text}</>;
  return (
    <>
      {text.slice(0, word.start)}
      <span className="proof-mark">{word.text}</span>
      <sup className="ml-0.5 text-clean italic">{correction}</sup>
      {text.slice(word.end)}
    </>
  );
}
