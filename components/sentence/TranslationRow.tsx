import { Fragment, type JSX } from "react";
import { percent } from "../../lib/base/format.ts";
import { sentenceChrf } from "../../lib/metrics/chrf.ts";
import { compareTranslations } from "../../lib/model/translate/compare.ts";
import type { Translation } from "../../lib/model/translate/translation.ts";
import { useSentence } from "../../lib/site/stores/sentence/sentence.ts";
import type { TranslationRow as Row } from "../../lib/site/stores/sentence/translations.ts";

const ROWS: Record<Row["name"], { label: string; colour: string }> = {
  clean: { label: "Clean", colour: "text-clean" },
  noisy: { label: "Noisy", colour: "text-noisy" },
  cleanMasked: { label: "Masked clean", colour: "text-masked" },
  masked: { label: "Masked", colour: "text-masked" },
  patched: { label: "Patched", colour: "text-clean" },
};

function shade(probability: number): string {
  return `color-mix(in srgb, var(--muted) ${Math.round(38 * (1 - probability))}%, transparent)`;
}

interface WordsProps {
  translation: Translation;
  clean: Translation;
  colour: string;
  numbers: boolean;
}

function Words({ translation, clean, colour, numbers }: WordsProps): JSX.Element {
  const gap = (
    <span className={`font-bold ${colour}`} title="The clean translation has more words here">
      ‸
    </span>
  );
  return (
    <>
      {compareTranslations(translation, clean).map(
        ({ text, before, probability, differs, afterGap, beforeGap }, index) => {
          const Word = differs ? "mark" : "span";
          return (
            <Fragment key={index}>
              {before}
              {afterGap && gap}
              <Word
                title={`probability ${percent(probability)}`}
                style={{ background: shade(probability) }}
                className={`rounded-sm ${differs ? `font-bold underline decoration-2 underline-offset-4 ${colour}` : ""}`}
              >
                {/* The row's own colour would be hard to read on a strong shade. */}
                <span className="text-text">{text}</span>
              </Word>
              {numbers && <sub className="font-sans text-[11px] text-muted"> {percent(probability)} </sub>}
              {beforeGap && gap}
            </Fragment>
          );
        },
      )}
    </>
  );
}

interface Props {
  row: Row;
  /** What every row is compared with, so that equal texts have equal marks and scores. */
  clean: Row;
  /** Prints each word's probability. */
  numbers: boolean;
}

export function TranslationRow({ row, clean, numbers }: Props): JSX.Element {
  const { name, translation, finished } = row;
  const typed = useSentence(({ view }) => view.reference?.trim());
  const target = useSentence(({ view }) => view.target);
  // Until both are whole, what seems a difference may only be a word still to come.
  const other = finished && clean.finished && clean !== row ? clean.translation : null;
  const reference = typed || (clean.finished ? clean.translation?.text : undefined);
  const { label, colour } = ROWS[name];
  return (
    <tr aria-busy={!finished} className="align-baseline *:max-sm:pr-2">
      <th scope="row" className={`text-xs font-semibold sm:w-16 ${colour}`}>
        {label}
      </th>
      <td className="sm:w-14">{finished && reference && sentenceChrf(translation!.text, reference).toFixed(1)}</td>
      <td className="font-serif text-[17px] [overflow-wrap:anywhere]">
        <bdi lang={target?.split("_")[0]}>
          {translation && <Words {...{ translation, colour, numbers }} clean={other ?? translation} />}
        </bdi>
        {!finished && <span className="text-muted"> …</span>}
        {finished && translation!.cut && (
          <span className="ml-2 font-sans text-xs text-noisy">cut at the length limit</span>
        )}
      </td>
    </tr>
  );
}
