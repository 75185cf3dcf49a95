import { Fragment, type JSX, memo } from "react";
import { shortened } from "../../lib/base/format.ts";
import type { Analysis } from "../../lib/sentence/analysis.ts";
import type { Offers } from "../../lib/sentence/offers.ts";
import { followError } from "../../lib/site/stores/sentence/actions.ts";
import { useSentence } from "../../lib/site/stores/sentence/sentence.ts";
import { Menu } from "../controls/Menu.tsx";
import { alternatives, WordMenu } from "./WordMenu.tsx";

const WORD =
  "grid justify-items-center rounded px-1 sm:px-1.5 font-serif aria-[current]:bg-panel aria-[current]:inset-ring aria-[current]:inset-ring-noisy";
const WORD_BUTTON = `${WORD} touch-target hover:bg-panel`;

interface StackProps {
  clean?: string;
  noisy: string;
  tag: string;
  wrong: boolean;
  replaceable?: boolean;
  /** The tag is the user's. */
  corrected?: boolean;
}

interface ErrorProps {
  /** Of its error, from 1. Left out unless there are several to choose from. */
  position?: number;
  followed: boolean;
}

/** As a proofreader marks a page: the right word above the wrong one. */
function Stack({ clean, noisy, tag, wrong, replaceable, corrected }: StackProps): JSX.Element {
  const underline = wrong
    ? "proof-mark"
    : replaceable
      ? "underline decoration-muted decoration-dotted decoration-1 underline-offset-4"
      : "";
  return (
    <>
      <span className="h-[1.15em] leading-tight text-clean italic">{clean && shortened(clean, 30)}</span>
      <bdi className={`text-[1.4em] leading-tight ${underline}`}>{shortened(noisy, 24)}</bdi>
      <span
        className={`mt-0.5 rounded-sm font-sans text-[11px] leading-[1.3] ${corrected ? "bg-text px-1 font-semibold text-paper" : "text-muted"}`}
      >
        {tag}
      </span>
    </>
  );
}

/** A missing or extra word has no tag of the clean sentence's to correct, and nothing to be replaced with. */
function UnpairedWord({ position, followed, ...props }: StackProps & ErrorProps): JSX.Element {
  const stack = <Stack {...props} />;
  if (!position) return <span className={WORD}>{stack}</span>;
  return (
    <button
      aria-label={`Follow error ${position}: ${props.tag === "missing" ? `missing “${props.clean}”` : `extra “${props.noisy}”`}`}
      aria-current={followed || undefined}
      className={WORD_BUTTON}
      onClick={() => followError(position)}
    >
      {stack}
    </button>
  );
}

/** It takes only plain values, so that an edit redraws only the words that it changed. */
const PairedWord = memo(function PairedWord({
  word,
  position,
  followed,
  ...props
}: StackProps & ErrorProps & { word: number }): JSX.Element {
  const { noisy, tag, replaceable, corrected } = props;
  const name = `“${noisy}”, word ${word + 1}`;
  const action = replaceable ? `Replace ${name}, or correct its tag` : `Correct the tag of ${name}`;
  return (
    <Menu
      label={`${action}: ${tag}${corrected ? ", corrected" : ""}`}
      current={followed}
      className={WORD_BUTTON}
      face={<Stack {...props} />}
    >
      <WordMenu word={word} toFollow={followed ? undefined : position} />
    </Menu>
  );
});

/** The runs of clean words that the noisy sentence lacks, by the noisy word that they would stand before. */
function missingRuns({ words, cleanWords }: Analysis): Map<number, string> {
  const runs = new Map<number, string>();
  let next = 0;
  [...words.map(({ cleanWord }) => cleanWord), cleanWords.length].forEach((cleanWord, word) => {
    if (cleanWord === null) return;
    if (cleanWord > next)
      runs.set(
        word,
        cleanWords
          .slice(next, cleanWord)
          .map(({ text }) => text)
          .join(" "),
      );
    next = cleanWord + 1;
  });
  return runs;
}

/** The position of each error, from 1, by the noisy word that shows it. Errors are in the order of the sentence. */
function errorPositions(
  { words, cleanWords }: Analysis,
  missing: Map<number, string>,
): Record<"gaps" | "words", number[]> {
  const positions = { gaps: [] as number[], words: [] as number[] };
  let count = 0;
  for (let word = 0; word <= words.length; word++) {
    if (missing.has(word)) positions.gaps[word] = ++count;
    if (word === words.length) break;
    const { text, cleanWord } = words[word];
    const continuesRun = cleanWord === null && words[word - 1]?.cleanWord === null;
    if (cleanWord === null || cleanWords[cleanWord].text !== text)
      positions.words[word] = continuesRun ? count : ++count;
  }
  return positions;
}

export const AlignedWords = memo(function AlignedWords({
  analysis,
  offers,
}: {
  analysis: Analysis;
  offers: Offers | null;
}): JSX.Element {
  const { length: errors } = analysis.errors;
  const followed = useSentence(({ view }) => Math.min(view.error, errors));
  const corrections = useSentence(({ view }) => view.tags);
  const missing = missingRuns(analysis);
  const positions = errorPositions(analysis, missing);
  const asError = (position?: number): ErrorProps =>
    errors > 1 ? { position, followed: position === followed } : { followed: false };
  const gap = (word: number): JSX.Element | false =>
    missing.has(word) && (
      <UnpairedWord clean={missing.get(word)} noisy="‸" tag="missing" wrong {...asError(positions.gaps[word])} />
    );
  return (
    <div
      role="group"
      aria-label="The two sentences, word by word"
      className={`-ml-1 sm:-ml-1.5 flex flex-wrap ${analysis.noisy.length > 60 ? "text-[12.5px]" : "text-sm sm:text-lg"}`}
    >
      {analysis.words.map(({ text, tag, cleanWord }, word) => {
        const shared = { noisy: text, tag, ...asError(positions.words[word]) };
        const clean = cleanWord === null ? "extra" : analysis.cleanWords[cleanWord].text;
        return (
          <Fragment key={word}>
            {gap(word)}
            {cleanWord === null ? (
              <UnpairedWord {...shared} clean={clean} wrong />
            ) : (
              <PairedWord
                {...shared}
                word={word}
                clean={clean === text ? undefined : clean}
                wrong={clean !== text}
                replaceable={alternatives(analysis, offers, word).length > 0}
                corrected={corrections[cleanWord] === tag}
              />
            )}
          </Fragment>
        );
      })}
      {gap(analysis.words.length)}
    </div>
  );
});
