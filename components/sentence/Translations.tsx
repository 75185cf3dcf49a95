import { type JSX, useEffect, useRef, useState } from "react";
import { translationReading } from "../../lib/model/translate/compare.ts";
import { variantTitle } from "../../lib/sentence/figures/variants.ts";
import { translationSupervisor } from "../../lib/site/client/supervisors.ts";
import { changeView, useSentence } from "../../lib/site/stores/sentence/sentence.ts";
import { followView, retryTranslations, useTranslations } from "../../lib/site/stores/sentence/translations.ts";
import { patchName } from "../../lib/tracing/patch.ts";
import { Segmented, Switch } from "../controls/Choices.tsx";
import { DecoderOffer } from "../models/later.ts";
import { RetryNotice } from "../shell/Notices.tsx";
import { Loading } from "../shell/WorkerStatus.tsx";
import { ReferenceField } from "./ReferenceField.tsx";
import { TranslationRow } from "./TranslationRow.tsx";

const SEARCHES = [
  ["own", "the model’s search"],
  ["greedy", "greedy"],
] as const;

function Reading(): JSX.Element | null {
  const rows = useTranslations((state) => state.rows);
  const hasError = useSentence(({ view }) => view.clean !== view.noisy);
  if (rows.length === 0 || !rows.every(({ finished }) => finished)) return null;
  const [clean, noisy, masked, cleanMasked] = ["clean", "noisy", "masked", "cleanMasked"].map(
    (name) => rows.find((row) => row.name === name)?.translation!.text,
  );
  return (
    <p className="font-serif text-[14.5px]">
      {translationReading({ clean: clean!, noisy: noisy!, masked, cleanMasked }, hasError)}
    </p>
  );
}

function AppliedPatch(): JSX.Element | undefined {
  const patch = useSentence(({ view }) => view.patch);
  const analysis = useSentence(({ analysis, view }) => (analysis?.noisy === view.noisy ? analysis : null));
  if (!patch || !analysis) return undefined;
  return (
    <p className="mt-1.5 flex flex-wrap items-center gap-x-3 text-xs text-muted">
      Patched is the noisy sentence{analysis.mask.length > 0 && ", under the mask,"} with{" "}
      {patchName(patch, analysis.words)} taken from the clean one.
      <button className="button" onClick={() => changeView({ patch: undefined })}>
        Remove the patch
      </button>
    </p>
  );
}

function Table({ numbers }: { numbers: boolean }): JSX.Element {
  const { rows, failure } = useTranslations();
  const reference = useSentence(({ view }) => view.reference ?? "");
  return (
    <>
      <RetryNotice failure={failure} retry={retryTranslations} />
      <table className="data-table">
        <thead>
          <tr>
            <th scope="col">Source</th>
            <th scope="col">chrF</th>
            <th scope="col">
              Underlined where it differs from the Clean row. The stronger a word’s shade, the lower its probability.
              chrF is against {reference.trim() ? "your reference" : "the Clean row"}.
            </th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <TranslationRow key={row.name} row={row} clean={rows[0]} numbers={numbers} />
          ))}
        </tbody>
      </table>
      <AppliedPatch />
      <ReferenceField />
    </>
  );
}

export function Translations(): JSX.Element {
  useEffect(followView, []);
  const on = useSentence(({ view }) => view.translate);
  const greedy = useSentence(({ view }) => view.greedy);
  const translates = useSentence(({ resolved }) => resolved?.translates ?? true);
  const decoderBytes = useSentence(({ resolved }) => resolved?.decoderBytes);
  const canTranslate = translates || decoderBytes !== undefined;
  const model = useSentence(({ resolved }) => resolved?.pack.model);
  const compared = useSentence(({ resolved }) => Boolean(resolved?.compared));
  const status = translationSupervisor.useStatus();
  const [numbers, setNumbers] = useState(false);
  const section = useRef<HTMLElement>(null);

  function switchTranslations(translate: boolean): void {
    changeView({ translate });
    // They open below the fold.
    requestAnimationFrame(() => section.current!.scrollIntoView({ block: "nearest" }));
  }

  return (
    <section ref={section} id="translations" aria-label="Translations" className="border-t border-rule py-1.5">
      <header className="flex flex-wrap items-center gap-x-5 gap-y-1">
        <h2 className="heading">
          <span className="step-number">6</span>Does the translation change?
        </h2>
        {canTranslate ? (
          <Switch on={on} onChange={switchTranslations}>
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
        {on && translates && (
          <Switch on={numbers} onChange={setNumbers}>
            Probabilities
          </Switch>
        )}
        {on && compared && <p className="text-xs text-muted">By {variantTitle(model!)} alone.</p>}
        {!on && canTranslate && (
          <p className="text-xs text-muted">Also measures the damage, and traces where the error goes.</p>
        )}
        <Reading />
        {on && status.phase === "loading" && <Loading what="the decoder" progress={status.progress} />}
      </header>
      {on && translates && <Table numbers={numbers} />}
      {on && decoderBytes !== undefined && <DecoderOffer id={model!} bytes={decoderBytes} />}
    </section>
  );
}
