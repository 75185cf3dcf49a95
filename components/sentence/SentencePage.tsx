"use client";

import { type ComponentType, type JSX, type ReactNode, useEffect, useSyncExternalStore } from "react";
import { useShallow } from "zustand/shallow";
import type { TaskKind } from "../../lib/model/task.ts";
import { IN_BROWSER } from "../../lib/site/learning/kept-name.ts";
import { pickModel } from "../../lib/site/stores/sentence/actions.ts";
import {
  awaitsModel,
  followSentenceLink,
  modelKind,
  showsTrace,
  useSentence,
} from "../../lib/site/stores/sentence/sentence.ts";
import { isDeep } from "../charts/geometry.ts";
import { Pending } from "../figure/Panel.tsx";
import { later } from "../shell/later.tsx";
import { Page } from "../shell/Page.tsx";
import { ShareButton } from "../shell/ShareButton.tsx";
import { VariantPicker } from "../shell/VariantPicker.tsx";
import { AbsentHubModel, AbsentModel } from "./AbsentModel.tsx";
import { AttentionStrip } from "./AttentionStrip.tsx";
import { DistancePanel, ProbePanel } from "./CurvePanels.tsx";
import { ExportMenu } from "./ExportMenu.tsx";
import { Failure } from "./Failure.tsx";
import { Learning } from "./learning/LearningEntry.tsx";
import { AttentionPanel, HeadPanel } from "./MapPanels.tsx";
import { MaskBar } from "./MaskBar.tsx";
import { ModelPickers } from "./ModelPickers.tsx";
import { useHeadRoom } from "./panel-frame.tsx";
import { SentencePart } from "./SentencePart.tsx";
import { Tour } from "./Tour.tsx";
import { Translations } from "./Translations.tsx";
import { useSubject } from "./use-subject.ts";

/** From Tailwind's `md` up, panels stand beside each other. */
const SIDE_BY_SIDE = "(min-width: 48rem)";

function useSideBySide(): boolean {
  return useSyncExternalStore(
    (onChange) => {
      addEventListener("resize", onChange);
      return () => removeEventListener("resize", onChange);
    },
    () => matchMedia(SIDE_BY_SIDE).matches,
    () => true,
  );
}

function Share(): JSX.Element {
  const hasOwnProbes = useSentence(({ view }) => view.probes === IN_BROWSER);
  const caveat =
    "The link cannot carry your probes, which stay in this browser. Download them from “Your probes”, and send the file too.";
  const { id, held } = useSentence(({ resolved }) => resolved?.entry) ?? {};
  const ofFolder = `The link cannot carry ${id}, which came from a folder. Send the folder too: it must be added before the link is opened.`;
  return (
    <ShareButton caveat={[held && !held.repository && ofFolder, hasOwnProbes && caveat].filter(Boolean).join(" ")} />
  );
}

function Tools(): JSX.Element {
  const resolved = useSentence((state) => state.resolved);
  return (
    <>
      {resolved && <ModelPickers resolved={resolved} takesDrops onChange={pickModel} />}
      <span className="flex gap-1.5">
        <Tour />
        <ExportMenu />
        <Share />
      </span>
    </>
  );
}

function Variants(): JSX.Element {
  const [model, variant, compare] = useSentence(useShallow(({ view }) => [view.model, view.variant, view.compare]));
  return (
    <div className="-mt-1.5 mb-2 empty:hidden">
      <VariantPicker models={model ? [model] : []} choice={{ variant, compare }} onChange={pickModel} />
    </div>
  );
}

const LAYOUT =
  "md:grid-cols-[minmax(min(var(--heads),62%),1fr)_1fr] wide:grid-cols-[29fr_22fr_minmax(min(var(--heads),42%),23fr)_26fr] wide:[&_.reading]:min-h-[3.9em]";
/** The curves stand one above the other, each beside a row of three maps. */
const COMPARED_LAYOUT =
  "[&>section]:pb-2 md:grid-cols-2 md:max-wide:[&>:is(#heads,#attention)]:col-span-2 wide:grid-flow-col wide:grid-cols-[30fr_70fr] wide:grid-rows-[repeat(8,auto)] wide:[&_.reading]:min-h-[2.6em] wide:[&_.no-figure]:h-48";

function Results({ children }: { children: ReactNode }): JSX.Element {
  const busy = useSentence((state) => state.busy);
  const layout = useSentence(({ compared }) => (compared ? COMPARED_LAYOUT : LAYOUT));
  const outdated = useSentence(awaitsModel);
  return (
    <div
      id="results"
      aria-busy={busy}
      style={useHeadRoom()}
      className={`grid grid-cols-1 gap-x-7 ${layout} ${outdated ? "opacity-40" : ""}`}
    >
      <Pending value={busy}>{children}</Pending>
    </div>
  );
}

function Attention(): JSX.Element | null {
  const subject = useSubject();
  return subject && <AttentionStrip subject={subject} />;
}

/** With more, the strip would cover much of the charts. */
const MOST_DOCKED_WORDS = 40;

/** The mask, and the attention of the head under the pointer. Under tall charts they stay at the window's foot. */
function UnderCharts({ aligned }: { aligned: boolean }): JSX.Element {
  const docked = useSentence(
    ({ analysis }) => analysis !== null && isDeep(analysis.model.layers) && analysis.words.length <= MOST_DOCKED_WORDS,
  );
  return (
    <div
      className={`mt-1 grid gap-x-8 gap-y-4 border-t border-rule py-1.5 lg:grid-cols-[5fr_7fr] ${docked ? "docked" : ""}`}
    >
      {aligned && <MaskBar />}
      <Attention />
    </div>
  );
}

const Tracing = later("traces the error", async () => (await import("./tracing/Tracing.tsx")).Tracing);
const Surprisal = later<object>(
  "shows the surprisal",
  async () => (await import("./surprisal/Surprisal.tsx")).Surprisal,
);

function NoOutput(): JSX.Element {
  return (
    <section
      id="no-output"
      aria-label="Does it matter?"
      className="flex flex-wrap items-baseline gap-x-5 gap-y-1 border-t border-rule py-2"
    >
      <h2 className="heading">
        <span className="step-number">6</span>Does it matter?
      </h2>
      <p className="text-xs text-muted">
        This model only reads: it neither translates nor predicts the next word. So there is no damage to measure or
        trace, and nothing for MORPHEUS to attack.
      </p>
    </section>
  );
}

/** What the error does to each kind of model's output. */
const OUTPUTS: Record<TaskKind, ComponentType> = { translate: Translations, causal: Surprisal, masked: NoOutput };

function SecondHalf({ aligned }: { aligned: boolean }): JSX.Element {
  const Output = OUTPUTS[useSentence(modelKind)];
  const traced = useSentence(showsTrace);
  return (
    <div id="second-half">
      <Output />
      {traced && <Tracing aligned={aligned} />}
    </div>
  );
}

function Panels(): JSX.Element {
  const aligned = useSideBySide();
  return (
    <>
      <div>
        <Results>
          <ProbePanel number={2} aligned={aligned} />
          <DistancePanel number={3} aligned={aligned} />
          <HeadPanel number={4} aligned={aligned} />
          {!aligned && (
            <div className="mb-6">
              <MaskBar />
            </div>
          )}
          <AttentionPanel number={5} aligned={aligned} />
        </Results>
        <UnderCharts aligned={aligned} />
      </div>
      <SecondHalf aligned={aligned} />
    </>
  );
}

export function SentencePage(): JSX.Element {
  useEffect(followSentenceLink, []);
  const absent = useSentence(({ resolved }) => resolved?.absent);
  const linked = useSentence(({ resolved }) => resolved?.linked);
  // An example must wait for the model, whose language it is in.
  const hasSentences = useSentence(({ view }) => view.clean !== undefined);
  const isTranslator = useSentence(modelKind) === "translate";
  return (
    <Page path="" tools={<Tools />}>
      <h1 className="sr-only">
        How a {isTranslator ? "translation" : "language"} model notices and repairs a grammatical error
      </h1>
      <Failure />
      <Learning />
      {(hasSentences || !linked) && <SentencePart />}
      <Variants />
      {linked ? <AbsentHubModel model={linked} /> : absent ? <AbsentModel model={absent} /> : <Panels />}
    </Page>
  );
}
