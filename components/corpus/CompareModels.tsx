import { type JSX, useMemo } from "react";
import { taskPhrase } from "../../lib/model/task.ts";
import { useMissingStudies, useStudies } from "../../lib/site/client/studies.ts";
import { changeCorpusView, comparedPath, useCorpus } from "../../lib/site/stores/corpus/corpus.ts";
import { offeredForComparison } from "../../lib/site/stores/corpus/usual-studies.ts";
import { namedStudy, ownStudies } from "../../lib/site/stores/own-work.ts";
import { compareStudies, type Comparison } from "../../lib/study/comparison/comparison.ts";
import {
  COMPARISON_TITLES,
  MEASURE_WORDS,
  modelAgreementFigure,
  modelCurvesFigure,
  modelDifferenceFigure,
  modelOverviewFigure,
  modelProbeFigure,
  repairableErrors,
} from "../../lib/study/comparison/figures.ts";
import { blindnessNote, NOTHING_SHARED } from "../../lib/study/comparison/readings.ts";
import { studyName } from "../../lib/study/figures/names.ts";
import { hasStandardised, showStudy } from "../../lib/study/shown.ts";
import type { Study } from "../../lib/study/study-file.ts";
import { Segmented } from "../controls/Choices.tsx";
import { Panel } from "../figure/Panel.tsx";
import { Check } from "./Check.tsx";

const MEASURES = (["beyond", "distance", "nextWord"] as const).map((one) => [one, MEASURE_WORDS[one].name] as const);

interface Offer {
  id: string;
  label: string;
  /** Once it has been fetched. */
  study?: Study;
  isMissing?: boolean;
}

/** Other models' studies on the site, and the user's own. */
function useOffers(subject: Study): Offer[] {
  const { view, siteStudies } = useCorpus();
  const kept = ownStudies.use(({ items }) => items);
  const [loaded, missing] = [useStudies(), useMissingStudies()];
  return useMemo(() => {
    // The first of the user's own that is ticked, or else the first of the site's.
    const subjectId = view.own?.[0] ?? view.studies?.[0];
    const site = offeredForComparison(siteStudies, { ...subject, id: subjectId }, view.models).map((one): Offer => {
      const path = comparedPath(one.id, siteStudies)!;
      const label = `${one.model}, ${taskPhrase(one)}${one.name === subject.corpus.name ? "" : `, ${one.name}`}`;
      return { id: one.id, label, study: loaded[path], isMissing: missing[path] };
    });
    const own = kept
      .filter(({ id }) => id !== subjectId)
      .map((item): Offer => {
        const study = namedStudy(item);
        return { id: item.id, label: `your study by ${study.model.id}: ${studyName(study)}`, study };
      });
    return [...site, ...own];
  }, [view.own, view.studies, view.models, siteStudies, kept, loaded, missing, subject]);
}

/** `ids` are those of the studies after the first. */
function Charts({ comparison, ids }: { comparison: Comparison; ids: string[] }): JSX.Element {
  const { group, versus, across } = useCorpus(({ view }) => view);
  const errors = comparison.errors.find((one) => one.group === group) ?? comparison.errors[0];
  const place = Math.max(0, ids.indexOf(versus ?? ""));
  const rows = repairableErrors(comparison);
  const overview = modelOverviewFigure(comparison, comparison.pairs[place]);
  const unmeasured = "This takes replaced words with controls, in studies of this release.";
  return (
    <>
      {overview && (
        <div className="grid min-w-0 grid-cols-1 content-start pb-4">
          <Panel
            id="models-overview"
            figure={overview}
            toggles={{
              label: ({ step }) => `Compare the models on ${overview.steps[step].name}`,
              isPressed: ({ step }) => rows[step] === errors,
              press: ({ step }) => changeCorpusView({ group: rows[step].group ?? undefined }),
            }}
            controls={
              <div className="my-1.5 flex flex-wrap items-center gap-x-3 gap-y-1.5">
                {ids.length > 1 && (
                  <Segmented
                    label="Set against"
                    value={ids[place]}
                    options={comparison.pairs.map(({ second }, index) => [ids[index], second.name])}
                    onChange={(id) => changeCorpusView({ versus: id })}
                  />
                )}
                <p className="text-xs text-muted">
                  Choose a row for its charts, below. {blindnessNote(comparison.studies)}
                </p>
              </div>
            }
          />
        </div>
      )}
      <div className="grid grid-cols-1 gap-x-9 md:grid-cols-2 [&>section]:pb-5">
        <Panel
          id="models-curves"
          title={MEASURE_WORDS[across].title}
          figure={modelCurvesFigure(comparison, errors, across)}
          placeholder={unmeasured}
          controls={
            <Segmented
              label="Measure to compare"
              value={across}
              options={MEASURES}
              onChange={(option) => changeCorpusView({ across: option })}
            />
          }
        />
        <Panel
          id="models-difference"
          title={COMPARISON_TITLES.difference}
          figure={modelDifferenceFigure(comparison, errors, across)}
          placeholder={unmeasured}
        />
        <Panel
          id="models-probe"
          title={COMPARISON_TITLES.probe}
          figure={modelProbeFigure(comparison, errors)}
          placeholder="No probe covers these errors in these studies."
        />
        <Panel id="models-agreement" figure={modelAgreementFigure(comparison, errors)} />
      </div>
    </>
  );
}

/** The study that was ticked last, against other models' on one axis of relative depth. */
export function CompareModels({ subject }: { subject: Study }): JSX.Element | false {
  const ids = useCorpus(({ view }) => view.models);
  const asPublished = useCorpus(({ view }) => view.published);
  const offers = useOffers(subject);
  const chosen = useMemo(
    () => (ids ?? []).flatMap((id) => offers.find((offer) => offer.id === id) ?? []),
    [ids, offers],
  );
  const comparison = useMemo(() => {
    const others = chosen.flatMap(({ study }) => study ?? []);
    if (others.length === 0) return null;
    const studies = [subject, ...others];
    const published = asPublished || !studies.every(hasStandardised);
    return compareStudies(studies.map((study) => showStudy(study, published)));
  }, [subject, chosen, asPublished]);
  const awaited = chosen.filter(({ study }) => !study);

  function toggle(id: string): void {
    const models = ids?.includes(id) ? ids.filter((other) => other !== id) : [...(ids ?? []), id];
    changeCorpusView({ models: models.length > 0 ? models : undefined, versus: models.includes(id) ? id : undefined });
  }

  return (
    offers.length > 0 && (
      <div id="models" className="border-t border-rule pt-3">
        <div role="group" aria-label="Models to compare" className="mb-3 flex flex-wrap items-center gap-x-5">
          <h2 className="heading">Compare models</h2>
          <p className="text-sm text-muted [overflow-wrap:anywhere]">Set {subject.model.id} against</p>
          {offers.map(({ id, label }) => (
            <Check key={id} on={ids?.includes(id) ?? false} onChange={() => toggle(id)}>
              {label}
            </Check>
          ))}
        </div>
        {awaited.map(({ id, label, isMissing }) => (
          <p key={id} role="status" className="mb-3 text-sm text-muted">
            {isMissing ? `The study of ${label} could not be downloaded.` : `Opening the study of ${label}…`}
          </p>
        ))}
        {comparison && comparison.studies[0].study.published && (
          <p className="mb-3 text-sm text-noisy">
            These distances are as published, in which any two words may converge, and more so in one model than in
            another. The standardised distance is the one to compare models by.
          </p>
        )}
        {comparison &&
          (comparison.errors.length > 0 ? (
            <Charts comparison={comparison} ids={chosen.filter(({ study }) => study).map(({ id }) => id)} />
          ) : (
            <p className="mb-3 text-sm text-muted">{NOTHING_SHARED}</p>
          ))}
      </div>
    )
  );
}
