import { Fragment, type JSX, memo } from "react";
import { shortened } from "../../lib/format.ts";
import { ERROR_NAMES, type ErrorType } from "../../lib/noise/error-types.ts";
import type { Analysis } from "../../lib/sentence/analysis.ts";
import type { Offers } from "../../lib/sentence/offers.ts";
import { pickReplacement } from "../../lib/state/sentence-actions.ts";
import { useSentence } from "../../lib/state/sentence.ts";
import { Menu, MenuItem } from "../controls/Menu.tsx";

const WORD = "grid justify-items-center rounded px-1 sm:px-1.5 font-serif";

interface StackProps {
  clean?: string;
  noisy: string;
  tag: string;
  wrong: boolean;
  replaceable?: boolean;
}

/** As a proofreader marks a page: the right word above the wrong one. */
function Stack({ clean, noisy, tag, wrong, replaceable }: StackProps): JSX.Element {
  const underline = wrong
    ? "proof-mark"
    : replaceable
      ? "underline decoration-muted decoration-dotted decoration-1 underline-offset-4"
      : "";
  return (
    <>
      <span className="h-[1.15em] leading-tight text-clean italic">{clean && shortened(clean, 30)}</span>
      <bdi className={`text-[1.4em] leading-tight ${underline}`}>{shortened(noisy, 24)}</bdi>
      <span className="mt-0.5 font-sans text-[9.5px] tracking-wide text-muted">{tag}</span>
    </>
  );
}

/** The clean word, if the noisy one is another, and then the errors that it can take. */
function alternatives(analysis: Analysis, offers: Offers | null, word: number): { text: string; type?: ErrorType }[] {
  const { text, cleanWord } = analysis.words[word];
  if (cleanWord === null) return [];
  const all = [{ text: analysis.cleanWords[cleanWord].text }, ...(offers?.replacements[cleanWord] ?? [])];
  return all.filter((offer) => offer.text !== text);
}

function Alternatives({ word }: { word: number }): JSX.Element[] | null {
  const { analysis, offers } = useSentence();
  if (!analysis?.words[word]) return null;
  return alternatives(analysis, offers, word).map(({ text, type }) => (
    <MenuItem key={text} onClick={() => pickReplacement(analysis, word, text)}>
      <span className="flex items-baseline justify-between gap-5">
        <span className={`font-serif text-base ${type ? "" : "text-clean"}`}>{text}</span>{" "}
        <span className="text-xs text-muted">{type ? ERROR_NAMES[type] : "the clean word"}</span>
      </span>
    </MenuItem>
  ));
}

/** It takes only plain values, so that an edit redraws only the words that it changed. */
const WordColumn = memo(function WordColumn({ word, ...props }: StackProps & { word: number }): JSX.Element {
  const stack = <Stack {...props} />;
  if (!props.replaceable) return <span className={WORD}>{stack}</span>;
  return (
    <Menu label={`Replace “${props.noisy}”, word ${word + 1}`} className={`${WORD} hover:bg-panel`} face={stack}>
      <Alternatives word={word} />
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

export const AlignedWords = memo(function AlignedWords({
  analysis,
  offers,
}: {
  analysis: Analysis;
  offers: Offers | null;
}): JSX.Element {
  const missing = missingRuns(analysis);
  const gap = (word: number): JSX.Element | false =>
    missing.has(word) && (
      <span className={WORD}>
        <Stack clean={missing.get(word)} noisy="‸" tag="missing" wrong />
      </span>
    );
  return (
    <div
      role="group"
      aria-label="The two sentences, word by word"
      className={`-ml-1 sm:-ml-1.5 flex flex-wrap ${analysis.noisy.length > 60 ? "text-[12.5px]" : "text-sm sm:text-lg"}`}
    >
      {analysis.words.map(({ text, tag, cleanWord }, word) => {
        const clean = cleanWord === null ? null : analysis.cleanWords[cleanWord].text;
        return (
          <Fragment key={word}>
            {gap(word)}
            <WordColumn
              {...{ word, tag }}
              clean={clean === text ? undefined : (clean ?? "extra")}
              noisy={text}
              wrong={clean !== text}
              replaceable={alternatives(analysis, offers, word).length > 0}
            />
          </Fragment>
        );
      })}
      {gap(analysis.words.length)}
    </div>
  );
});
