import { Fragment, type JSX, memo } from "react";
import { shortened } from "../../lib/base/format.ts";
import type { Analysis, ErrorAnalysis } from "../../lib/sentence/analysis.ts";
import type { Offers } from "../../lib/sentence/offers.ts";
import { followError } from "../../lib/site/stores/sentence/actions.ts";
import { useSentence } from "../../lib/site/stores/sentence/sentence.ts";
import { isWithin } from "../../lib/text/align.ts";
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

/** What stands above a wrong word. An arrow points to where a moved one belongs. */
function correctionOf({ kind, cleanText, span }: ErrorAnalysis): string {
  if (kind === "moved") return span.noisyWord > span.cleanWord ? "← moved" : "moved →";
  return kind === "extra" ? "extra" : cleanText;
}

export const AlignedWords = memo(function AlignedWords({
  analysis,
  offers,
}: {
  analysis: Analysis;
  offers: Offers | null;
}): JSX.Element {
  const { errors } = analysis;
  const followed = useSentence(({ view }) => Math.min(view.error, errors.length));
  const corrections = useSentence(({ view }) => view.tags);
  const readWord = errors[followed - 1]?.after ? errors[followed - 1].word : undefined;
  const asError = (index: number): ErrorProps =>
    errors.length > 1 && index >= 0
      ? { position: index + 1, followed: index + 1 === followed && readWord === undefined }
      : { followed: false };
  const gap = (word: number): (JSX.Element | false)[] =>
    errors.map(
      ({ kind, span, cleanText }, index) =>
        kind === "missing" &&
        span.noisyWord === word && (
          <UnpairedWord key={index} clean={cleanText} noisy="‸" tag="missing" wrong {...asError(index)} />
        ),
    );
  return (
    <div
      role="group"
      aria-label="The two sentences, word by word"
      className={`-ml-1 sm:-ml-1.5 flex flex-wrap ${analysis.noisy.length > 60 ? "text-[12.5px]" : "text-sm sm:text-lg"}`}
    >
      {analysis.words.map(({ text, tag, cleanWord }, word) => {
        const index = errors.findIndex(({ span }) => isWithin(span, word));
        const shared = { noisy: text, tag, ...asError(index), ...(word === readWord && { followed: true }) };
        const clean = errors[index] && correctionOf(errors[index]);
        return (
          <Fragment key={word}>
            {gap(word)}
            {cleanWord === null ? (
              <UnpairedWord {...shared} clean={clean} wrong />
            ) : (
              <PairedWord
                {...shared}
                word={word}
                clean={clean}
                wrong={index >= 0}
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
