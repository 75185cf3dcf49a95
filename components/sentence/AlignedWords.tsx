import { Fragment, type JSX, memo } from "react";
import { shortened } from "../../lib/format.ts";
import { ERROR_NAMES } from "../../lib/noise/error-types.ts";
import type { Analysis } from "../../lib/sentence/analysis.ts";
import type { Offers } from "../../lib/sentence/offers.ts";
import { pickReplacement } from "../../lib/state/sentence-actions.ts";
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

function WordColumn({
  analysis,
  offers,
  word,
}: {
  analysis: Analysis;
  offers: Offers | null;
  word: number;
}): JSX.Element {
  const { text, tag, cleanWord } = analysis.words[word];
  const clean = cleanWord === null ? null : analysis.cleanWords[cleanWord].text;
  const replacements =
    cleanWord === null || !offers ? [] : offers.replacements[cleanWord].filter((offer) => offer.text !== text);
  const canRestore = clean !== null && clean !== text;
  const replaceable = canRestore || replacements.length > 0;
  const stack = (
    <Stack
      clean={clean === text ? undefined : (clean ?? "extra")}
      noisy={text}
      tag={tag}
      wrong={clean !== text}
      replaceable={replaceable}
    />
  );
  if (!replaceable) return <span className={WORD}>{stack}</span>;
  return (
    <Menu label={`Replace “${text}”, word ${word + 1}`} className={`${WORD} hover:bg-panel`} face={stack}>
      {[...(canRestore ? [{ text: clean, type: null }] : []), ...replacements].map((offer) => (
        <MenuItem key={offer.text} onClick={() => pickReplacement(analysis, word, offer.text)}>
          <span className="flex items-baseline justify-between gap-5">
            <span className={`font-serif text-base ${offer.type ? "" : "text-clean"}`}>{offer.text}</span>{" "}
            <span className="text-xs text-muted">{offer.type ? ERROR_NAMES[offer.type] : "the clean word"}</span>
          </span>
        </MenuItem>
      ))}
    </Menu>
  );
}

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
      {analysis.words.map((_, word) => (
        <Fragment key={word}>
          {gap(word)}
          <WordColumn analysis={analysis} offers={offers} word={word} />
        </Fragment>
      ))}
      {gap(analysis.words.length)}
    </div>
  );
});
