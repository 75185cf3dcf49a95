"use client";

import { type JSX, useEffect } from "react";
import { divergenceSupervisor, useTaggerOffline } from "../../lib/site/client/divergence-supervisor.ts";
import { sortOutWithTags } from "../../lib/site/client/dropped-files.ts";
import { notify } from "../../lib/site/client/notices.ts";
import { followDivergenceLink, useDivergence } from "../../lib/site/stores/divergence/divergence.ts";
import { guardSurveys, openTags, surveyIntake } from "../../lib/site/stores/divergence/survey.ts";
import { numbered, ownResults, ownSurveys } from "../../lib/site/stores/own-work.ts";
import { useDrop } from "../controls/Files.tsx";
import { Page } from "../shell/Page.tsx";
import { ShareButton } from "../shell/ShareButton.tsx";
import { StatusLine } from "../shell/WorkerStatus.tsx";
import { CorpusPart } from "./CorpusPart.tsx";
import { dropResults, Experiments } from "./Experiments.tsx";
import { PairEditor } from "./PairEditor.tsx";
import { Response } from "./Response.tsx";

function openFiles(files: File[]): void {
  if (useDivergence.getState().view.embed) return notify("This view takes no file. Press “Open in Errata” first.");
  void sortOutWithTags(files).then(async ({ tags, documents, corpus }) => {
    surveyIntake.open(corpus);
    for (const file of tags) await openTags(file);
    return dropResults(documents);
  });
}

function Share(): JSX.Element {
  const own = useDivergence(({ view }) => view.own);
  const names = [
    ...ownSurveys.use().items.map(({ id, work, copy }) => ({ id, name: numbered(work.survey.name, copy) })),
    ...ownResults.use().items.map(({ id, work, copy }) => ({ id, name: numbered(work.file, copy) })),
  ].flatMap(({ id, name }) => (own?.includes(id) ? name : []));
  const caveat = `The link holds the pair, but cannot carry what you dropped, which stays on this machine: ${names.join("; ")}.`;
  return <ShareButton caveat={names.length > 0 ? caveat : undefined} />;
}

export function DivergencePage(): JSX.Element {
  useEffect(followDivergenceLink, []);
  useEffect(guardSurveys, []);
  const over = useDrop(openFiles);
  return (
    <Page path="divergence/" tools={<Share />}>
      <div className="grid gap-x-9 gap-y-3 ruled pb-4 lg:grid-cols-[2fr_3fr]">
        <div className="grid content-start gap-1.5">
          <h1 className="heading">
            <span className="step-number">1</span>Take a sentence and its translation
          </h1>
          <p className="font-serif text-[15px] leading-snug text-muted">
            Mined corpora are full of pairs that are translations except for a few words. A tagger looks for those
            words, and a filter drops only the pairs that it is sure of. Nothing you type leaves this browser.
          </p>
          <StatusLine status={divergenceSupervisor.useStatus()} offline={useTaggerOffline().ready} />
        </div>
        <PairEditor />
      </div>
      <Response />
      <CorpusPart over={over} onFiles={openFiles} />
      <Experiments />
    </Page>
  );
}
