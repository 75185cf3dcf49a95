"use client";

import { type JSX, useEffect } from "react";
import { counted } from "../../lib/base/format.ts";
import { splitVariantId } from "../../lib/model/pack/variant.ts";
import { joinContexts } from "../../lib/sentence/figures/variants.ts";
import { useCatalog } from "../../lib/site/client/catalog.ts";
import { IN_BROWSER } from "../../lib/site/learning/kept-name.ts";
import { useMissingStudies } from "../../lib/site/client/studies.ts";
import { STUDY_ROLES } from "../../lib/site/stores/column-roles.ts";
import {
  changeCorpusView,
  chooseVariants,
  followCorpusLink,
  tickedPaths,
  useCorpus,
} from "../../lib/site/stores/corpus/corpus.ts";
import { guardStudies, runChoice, studyIntake, useStudyRun } from "../../lib/site/stores/corpus/study-run.ts";
import { ownStudies } from "../../lib/site/stores/own-work.ts";
import { resolveModel } from "../../lib/site/stores/resolve.ts";
import { studyContext, studyName } from "../../lib/study/figures/names.ts";
import { groupTitle } from "../../lib/study/groups.ts";
import { unknownWordsNote } from "../../lib/study/readings.ts";
import { hasStandardised, LACKS_STANDARDISED } from "../../lib/study/shown.ts";
import type { Study } from "../../lib/study/study-file.ts";
import { Segmented, Select } from "../controls/Choices.tsx";
import { PublishedSwitch } from "../controls/PublishedSwitch.tsx";
import { Refusals } from "../own/Refusals.tsx";
import { WhatWasRead } from "../own/WhatWasRead.tsx";
import { Page } from "../shell/Page.tsx";
import { ShareButton } from "../shell/ShareButton.tsx";
import { VariantPicker } from "../shell/VariantPicker.tsx";
import { Causes } from "./Causes.tsx";
import { CompareModels } from "./CompareModels.tsx";
import { DropZone } from "./DropZone.tsx";
import { Examples } from "./Examples.tsx";
import { LinkedModel } from "./LinkedModel.tsx";
import { Overview } from "./Overview.tsx";
import { OwnStudies } from "./OwnStudies.tsx";
import { Passed } from "./Passed.tsx";
import { StudyPicker } from "./StudyPicker.tsx";
import { Translations } from "./Translations.tsx";
import { useCompanions } from "./use-companions.ts";
import { Explored } from "./explorer/Explored.tsx";
import { useOverlay } from "./use-overlay.ts";

const MOST_SEGMENTS = 11;

function Skipped({ study: { corpus, skipped } }: { study: Study }): JSX.Element | false {
  return (
    skipped.count > 0 && (
      <details className="mb-2 text-sm [overflow-wrap:anywhere]">
        <summary className="cursor-pointer text-noisy">
          Skipped {counted(skipped.count, "line")} of {corpus.name}
        </summary>
        {skipped.first.map(({ line, reason }, index) => (
          <p key={index} className="text-muted">
            Line {line}: {reason}
          </p>
        ))}
      </details>
    )
  );
}

function Lacks({ study }: { study: Study }): JSX.Element | false {
  const notes = [
    !hasStandardised(study) &&
      `${studyName(study)} ${LACKS_STANDARDISED} While it is ticked, every chart is as published.`,
    study.unknownWords && `${studyName(study)}: ${unknownWordsNote(study.unknownWords)}`,
  ].filter(Boolean);
  return notes.length > 0 && <p className="mb-2 text-sm text-noisy [overflow-wrap:anywhere]">{notes.join(" ")}</p>;
}

/** Why there are no charts. */
function useHint(): string {
  const { view, siteStudies, unlisted } = useCorpus();
  const missing = useMissingStudies();
  const paths = tickedPaths(view, siteStudies);
  if (unlisted) return "The site’s studies could not be listed. A study file can still be dropped.";
  if (!view.studies || paths.some((path) => !missing[path])) return "Opening the study…";
  if (paths.length > 0) return "The study could not be downloaded.";
  return view.studies.length > 0
    ? "There is no such study of this variant yet. Drop a corpus to run one."
    : "Tick a study, or drop a file.";
}

/** Of the study that was ticked last, whichever error type is chosen. */
function Opening(): JSX.Element {
  const { overlay, shown } = useOverlay();
  const hint = useHint();
  if (!overlay) return <p className="grid h-full place-items-center py-24 text-center text-muted">{hint}</p>;
  return <Overview study={shown[0]} group={overlay.group} />;
}

function Models(): JSX.Element | undefined {
  const { first } = useOverlay();
  return first && <CompareModels subject={first} />;
}

function Results(): JSX.Element | null {
  const { overlay, groups, shown, own } = useOverlay();
  const view = useCorpus((state) => state.view);
  const comparing = useStudyRun(({ running }) => running?.ids.length === 2 && running.ids[0] === view.own?.[0]);
  const companions = useCompanions(shown, own);
  const GroupPicker = groups.length > MOST_SEGMENTS ? Select : Segmented;
  if (!overlay) return null;
  const { studies, group, paper, pair } = overlay;
  const translators = [...companions, ...shown].filter(({ model }) => model.kind === "translate");
  const undrawn = own.filter((study) => !studies.includes(study));
  return (
    <>
      <div className="mb-3 flex flex-wrap items-center gap-x-4 gap-y-1.5 ruled">
        <GroupPicker
          label="Error type"
          value={group}
          options={groups.map((option) => [option, groupTitle(option)])}
          onChange={(option) => changeCorpusView({ group: option })}
        />
        <PublishedSwitch
          on={studies[0].published}
          onChange={(published) => changeCorpusView({ published, probe: undefined, distance: undefined })}
        />
        <p className="text-xs text-muted [overflow-wrap:anywhere]">
          {joinContexts((pair ?? [studies[0]]).map((study) => studyContext(study, group))).join(". ")}.
          {studies.length > (pair?.length ?? 1) &&
            ` The readings and maps are of ${pair ? "these two" : "this study"}.`}
          {view.compare &&
            !pair &&
            (comparing
              ? " The variants are compared when the study ends, or is stopped."
              : " The other variant has no study of the same sentences and errors, so nothing is compared.")}
          {undrawn.length > 0 && ` Not drawn, for lack of such errors: ${undrawn.map(studyName).join("; ")}.`}
          {paper.length > 0 && " Dashed curves are read from the paper’s figures, and are of other models."}
        </p>
      </div>
      {shown.map((study, index) => (
        <Lacks key={index} study={study} />
      ))}
      {own.map((study, index) => (
        <Skipped key={index} study={study} />
      ))}
      <Explored overlay={overlay} isOwn={own.includes(studies[0])} />
      <Examples study={studies[0]} group={group} />
      <Passed studies={shown} />
      {translators.length > 0 && <Translations studies={translators} overlay={overlay} />}
      <Causes {...{ overlay, own }} shown={[...shown, ...companions]} />
    </>
  );
}

/** Those of the ticked studies' models. The model that a dropped corpus runs on counts if it was chosen, or nothing is ticked. */
function Variants(): JSX.Element {
  const { view, siteStudies } = useCorpus();
  const { own } = useOverlay();
  const { catalog } = useCatalog();
  const choice = useStudyRun((state) => state.choice);
  const ticked = [
    ...siteStudies.filter(({ id }) => view.studies?.includes(id)).map(({ model }) => model),
    ...own.map(({ model }) => splitVariantId(model.id).model),
  ];
  const runsOn =
    catalog && (choice.model || ticked.length === 0) && resolveModel(runChoice(choice, view), catalog).choice.model;
  const models = runsOn ? [...ticked, runsOn] : ticked;
  return <VariantPicker models={models} choice={view} onChange={chooseVariants} />;
}

function Read(): JSX.Element {
  const first = useCorpus(({ view }) => view.own?.[0]);
  const item = ownStudies.use(({ items }) => items.find(({ id }) => id === first));
  const shown = item && { id: item.id, read: item.work.read };
  return <WhatWasRead intake={studyIntake} roles={STUDY_ROLES} shown={shown} />;
}

function Share(): JSX.Element {
  const names = useOverlay().own.map(studyName).join(" and ");
  const caveat = `The link cannot carry your study of ${names}, which stays on this machine. Download it from “Your studies”, and send the file too.`;
  const hasKept = useCorpus(({ view }) =>
    [...(view.studies ?? []), ...(view.models ?? [])].some((id) => id.endsWith(`.${IN_BROWSER}`)),
  );
  const ofKept = `The link cannot carry a study named “${IN_BROWSER}”, which stays on this machine.`;
  return <ShareButton caveat={[names && caveat, hasKept && ofKept].filter(Boolean).join(" ")} />;
}

export function CorpusPage(): JSX.Element {
  useEffect(followCorpusLink, []);
  useEffect(guardStudies, []);
  const refusals = studyIntake.use((state) => state.refusals);
  return (
    <Page path="corpus/" tools={<Share />}>
      <LinkedModel />
      <div className="grid grid-cols-1 gap-x-9 gap-y-4 border-t border-rule py-5 xl:grid-cols-[20rem_minmax(0,1fr)] xl:grid-rows-[auto_1fr]">
        <div>
          <h1 className="font-serif text-2xl leading-tight font-semibold tracking-tight">
            One sentence is an anecdote
          </h1>
          <p className="mt-1.5 font-serif text-[15px] leading-snug text-muted">
            Here are the same measures over a whole corpus. Lay studies over one another or over the paper’s own curves,
            or compare models of any depth.
          </p>
        </div>
        <div id="opening" className="min-w-0 scroll-mt-24 xl:row-span-2 xl:border-l xl:border-rule xl:pl-9">
          <Opening />
        </div>
        <div className="grid min-w-0 grid-cols-1 content-start items-start gap-x-9 gap-y-4 md:max-xl:grid-cols-2">
          <div className="grid min-w-0 grid-cols-1 gap-2.5">
            <StudyPicker />
            <Variants />
            <OwnStudies />
          </div>
          <DropZone />
        </div>
        <div className="grid min-w-0 grid-cols-1 gap-2 empty:hidden xl:col-span-2">
          <Refusals refusals={refusals} />
          <Read />
        </div>
      </div>
      <Models />
      <Results />
    </Page>
  );
}
