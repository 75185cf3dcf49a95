import type { JSX } from "react";
import { typeTitle, type ErrorType } from "../../lib/noise/error-types.ts";
import type { Analysis } from "../../lib/sentence/analysis.ts";
import type { Offers } from "../../lib/sentence/offers.ts";
import { readableWords } from "../../lib/sentence/readable-words.ts";
import {
  correctTag,
  followError,
  pickReplacement,
  readAt,
  selectedError,
} from "../../lib/site/stores/sentence/actions.ts";
import { useSentence } from "../../lib/site/stores/sentence/sentence.ts";
import { TAG_NAMES } from "../../lib/text/tag-names.ts";
import { TAGS } from "../../lib/text/tags.ts";
import { MenuItem } from "../controls/Menu.tsx";

const HEADING = "px-2.5 pt-1.5 pb-1 text-xs text-muted";

/** The clean word, if the noisy one is another, and then the errors that it can take. */
export function alternatives(
  analysis: Analysis,
  offers: Offers | null,
  word: number,
): { text: string; type?: ErrorType }[] {
  const { text, cleanWord } = analysis.words[word];
  if (cleanWord === null) return [];
  const all = [{ text: analysis.cleanWords[cleanWord].text }, ...(offers?.replacements[cleanWord] ?? [])];
  return all.filter((offer) => offer.text !== text);
}

function TagChoices({ analysis, cleanWord }: { analysis: Analysis; cleanWord: number }): JSX.Element {
  const isCorrected = useSentence(({ view }) => cleanWord in view.tags);
  const current = analysis.cleanWords[cleanWord].tag;
  return (
    <div role="group" aria-label="Correct its tag" className="sticky top-0 shrink-0">
      <p className={HEADING}>Correct its tag</p>
      <div className="grid grid-cols-3 text-[11px] *:px-1.5 *:text-center">
        {TAGS.map((tag) => (
          <MenuItem
            key={tag}
            title={TAG_NAMES[tag]}
            pressed={tag === current}
            onClick={() => tag !== current && correctTag(analysis, cleanWord, tag)}
          >
            {tag}
          </MenuItem>
        ))}
      </div>
      {isCorrected && (
        <MenuItem onClick={() => correctTag(analysis, cleanWord, undefined)}>
          <span className="text-xs">Put the tagger’s back</span>
        </MenuItem>
      )}
    </div>
  );
}

/** What can be done to a word of the noisy sentence. `toFollow` is its error's position, if the charts follow another. */
export function WordMenu({ word, toFollow }: { word: number; toFollow?: number }): JSX.Element | null {
  const { analysis, offers, view } = useSentence();
  if (!analysis?.words[word]) return null;
  const { cleanWord } = analysis.words[word];
  const replacements = alternatives(analysis, offers, word);
  const canBeRead =
    analysis.model.kind === "causal" &&
    word !== selectedError(analysis, view.error).error?.word &&
    analysis.errors.some((error) => readableWords(analysis, error).includes(word));
  return (
    <>
      {(toFollow || canBeRead) && (
        <div className="mb-1 border-b border-rule pb-1">
          {toFollow ? (
            <MenuItem onClick={() => followError(toFollow)}>Have the charts follow this error</MenuItem>
          ) : (
            <MenuItem onClick={() => readAt(analysis, word)}>Have the charts read this word</MenuItem>
          )}
        </div>
      )}
      <div className="flex items-start gap-1">
        {replacements.length > 0 && (
          <div role="group" aria-label="Replace it" className="min-w-0 grow self-stretch border-r border-rule pr-1">
            <p className={HEADING}>Replace it</p>
            {replacements.map(({ text, type }) => (
              <MenuItem key={text} onClick={() => pickReplacement(analysis, word, text)}>
                <span className="flex flex-wrap items-baseline justify-between gap-x-3">
                  <span className={`font-serif text-base wrap-anywhere ${type ? "" : "text-clean"}`}>{text}</span>{" "}
                  <span className="text-xs text-muted">{type ? typeTitle(type) : "the clean word"}</span>
                </span>
              </MenuItem>
            ))}
          </div>
        )}
        {cleanWord !== null && <TagChoices {...{ analysis, cleanWord }} />}
      </div>
    </>
  );
}
