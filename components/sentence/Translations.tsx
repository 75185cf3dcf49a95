import { Fragment, type JSX, useEffect } from "react";
import { percent } from "../../lib/format.ts";
import { MAX_CHARACTERS } from "../../lib/limits.ts";
import { sentenceChrf } from "../../lib/metrics/chrf.ts";
import { translationEngine } from "../../lib/state/engines.ts";
import { changeView, useSentence } from "../../lib/state/sentence.ts";
import { followView, retryTranslations, type TranslationRow, useTranslations } from "../../lib/state/translations.ts";
import { compareTranslations } from "../../lib/translate/compare.ts";
import type { Translation } from "../../lib/translate/translation.ts";
import { Segmented, Switch } from "../controls/Choices.tsx";
import { Loading } from "../shell/EngineStatus.tsx";
import { Notice } from "../shell/Notices.tsx";

const ROWS = {
  clean: { label: "Clean", colour: "text-clean" },
  noisy: { label: "Noisy", colour: "text-noisy" },
  masked: { label: "Masked", colour: "text-masked" },
};

const SEARCHES = [
  ["own", "the model’s search"],
  ["greedy", "greedy"],
] as const;

const shade = (probability: number): string =>
  `color-mix(in srgb, var(--muted) ${Math.round(38 * (1 - probability))}%, transparent)`;

function Words({
  translation,
  clean,
  colour,
}: {
  translation: Translation;
  clean: Translation;
  colour: string;
}): JSX.Element {
  return (
    <>
      {compareTranslations(translation, clean).map(({ text, before, probability, differs, afterGap }, index) => {
        const Word = differs ? "mark" : "span";
        return (
          <Fragment key={index}>
            {before}
            {afterGap && (
              <span className={`font-bold ${colour}`} title="The clean translation has more words here">
                ‸
              </span>
            )}
            <Word
              title={`probability ${percent(probability)}`}
              style={{ background: shade(probability) }}
              className={`rounded-sm ${differs ? `font-bold underline decoration-2 underline-offset-4 ${colour}` : ""}`}
            >
              {text}
            </Word>
          </Fragment>
        );
      })}
    </>
  );
}

function Row({
  row: { name, translation, finished },
  clean,
}: {
  row: TranslationRow;
  clean: TranslationRow;
}): JSX.Element {
  const typed = useSentence(({ view }) => view.reference?.trim());
  const target = useSentence(({ view }) => view.target);
  const reference = typed || (name !== "clean" && clean.finished ? clean.translation!.text : null);
  const { label, colour } = ROWS[name];
  return (
    <tr aria-busy={!finished} className="align-baseline">
      <th scope="row" className={`w-16 text-xs font-semibold ${colour}`}>
        {label}
      </th>
      <td className="w-14">{finished && reference && sentenceChrf(translation!.text, reference).toFixed(1)}</td>
      <td className="font-serif text-[17px] [overflow-wrap:anywhere]">
        <bdi lang={target?.split("_")[0]}>
          {/* Until both are whole, what seems a difference may only be a word still to come. */}
          {translation && (
            <Words
              translation={translation}
              clean={finished && clean.finished ? clean.translation! : translation}
              colour={colour}
            />
          )}
        </bdi>
        {!finished && <span className="text-muted"> …</span>}
        {finished && translation!.cut && (
          <span className="ml-2 font-sans text-xs text-noisy">cut at the length limit</span>
        )}
      </td>
    </tr>
  );
}

function Table(): JSX.Element {
  const { rows, failure } = useTranslations();
  const reference = useSentence(({ view }) => view.reference ?? "");
  const retry = (
    <button className="button" onClick={retryTranslations}>
      Try again
    </button>
  );
  return (
    <>
      {failure && <Notice action={retry}>{failure}</Notice>}
      <table className="data-table">
        <thead>
          <tr>
            <th scope="col">Source</th>
            <th scope="col">chrF</th>
            <th scope="col">
              Underlined where it differs from the clean one. The stronger a word’s shade, the lower its probability.
              chrF is against {reference.trim() ? "your reference" : "the clean one"}.
            </th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <Row key={row.name} row={row} clean={rows[0]} />
          ))}
        </tbody>
      </table>
      <label className="mt-2 mb-4 flex items-baseline text-xs text-muted">
        <span className="w-16 shrink-0 sm:w-27.5">Reference</span>
        <input
          value={reference}
          maxLength={MAX_CHARACTERS}
          placeholder="Optional: a human translation to score against"
          onChange={({ target }) => changeView({ reference: target.value || undefined }, "replace")}
          className="w-0 grow rounded-md border border-rule px-2.5 py-1 font-serif text-[17px] text-text placeholder:text-muted hover:border-muted"
        />
      </label>
    </>
  );
}

export function Translations(): JSX.Element {
  useEffect(followView, []);
  const on = useSentence(({ view }) => view.translate);
  const greedy = useSentence(({ view }) => view.greedy);
  const translates = useSentence(({ resolved }) => resolved?.translates ?? true);
  const status = translationEngine.useStatus();
  return (
    <section id="translations" aria-label="Translations" className="border-t border-rule py-1.5">
      <header className="flex flex-wrap items-center gap-x-5 gap-y-1">
        <h2 className="heading">
          <span className="step-number">6</span>Does the translation change?
        </h2>
        {translates ? (
          <Switch on={on} onChange={(translate) => changeView({ translate })}>
            Translate
          </Switch>
        ) : (
          <p className="text-xs text-muted">This site has no decoder for this model.</p>
        )}
        {on && translates && (
          <Segmented
            label="Search"
            value={greedy ? "greedy" : "own"}
            options={SEARCHES}
            onChange={(search) => changeView({ greedy: search === "greedy" })}
          />
        )}
        {on && status.phase === "loading" && <Loading what="the decoder" progress={status.progress} />}
      </header>
      {on && translates && <Table />}
    </section>
  );
}
