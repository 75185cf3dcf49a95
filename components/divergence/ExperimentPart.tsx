import type { JSX, ReactNode } from "react";
import { type Slice, sliceOf } from "../../lib/divergence/experiment/figures/experiment.ts";
import { beamsName, describeTest, describeTraining } from "../../lib/divergence/experiment/wording.ts";
import { chooseResults, showOwn, useDivergence } from "../../lib/site/stores/divergence/divergence.ts";
import { experimentAt, loadShipped, type Place, useExperiments } from "../../lib/site/stores/divergence/experiments.ts";
import { ownResults } from "../../lib/site/stores/own-work.ts";
import { Segmented, Select } from "../controls/Choices.tsx";
import { Icon } from "../controls/Icon.tsx";
import { saveFile } from "../figure/save.ts";
import { Notice } from "../shell/Notices.tsx";

function About({ slice, own }: { slice: Slice; own?: { id: string; name: string } }): JSX.Element {
  const { experiment, test, beams } = slice;
  return (
    <div className="grid min-w-0 grid-cols-[minmax(0,1fr)_auto] content-start items-start gap-2">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5">
        {experiment.tests.length > 1 && (
          <Select
            label="Test set"
            value={test}
            options={experiment.tests.map(({ name }) => [name, name])}
            onChange={(test) => chooseResults({ test })}
          />
        )}
        {experiment.beams.length > 1 && (
          <Segmented
            label="Search"
            value={String(beams)}
            options={experiment.beams.map((size) => [String(size), beamsName(size)])}
            onChange={(size) => chooseResults({ beams: Number(size) })}
          />
        )}
        {own && (
          <button className="button" onClick={() => showOwn([], [own.id])}>
            Back to Errata’s results
          </button>
        )}
      </div>
      <button
        aria-label={`Download the ${experiment.kind} as JSON`}
        className="icon-button"
        onClick={() => saveFile(`errata-${experiment.kind}.json`, JSON.stringify(experiment), "application/json")}
      >
        <Icon name="download" />
      </button>
      <p className="col-span-2 text-xs leading-normal text-muted [overflow-wrap:anywhere]">
        <b className="font-semibold text-text">
          {own ? `From ${own.name}.` : "Errata’s own run, far smaller than the paper’s."}
        </b>{" "}
        {[...describeTraining(experiment), describeTest(experiment, test, beams)].join(" ")}
      </p>
    </div>
  );
}

interface Props {
  place: Place;
  number: number;
  title: string;
  /** What the experiment does. */
  lead: string;
  children(slice: Slice): ReactNode;
}

export function ExperimentPart({ place, number, title, lead, children }: Props): JSX.Element {
  const state = useExperiments();
  const kept = ownResults.use(({ items }) => items);
  const shown = useDivergence(({ view }) => view.own);
  const { experiment, own } = experimentAt(place, state, kept, shown) ?? {};
  const failure = !experiment && state.failures[place];
  const test = useDivergence(({ view }) => view.test);
  const beams = useDivergence(({ view }) => view.beams);
  const slice = experiment && sliceOf(experiment, { test, beams });
  const isOne = experiment?.kind === "measurement";
  return (
    <section id={place} aria-labelledby={`${place}-title`} className="chrome grid grid-cols-1 gap-4 ruled pb-8">
      <div className="grid gap-x-9 gap-y-3 lg:grid-cols-[2fr_3fr]">
        <div className="grid content-start gap-1.5">
          <h2 id={`${place}-title`} className="heading">
            <span className="step-number">{number}</span>
            {isOne ? "How does this model translate?" : title}
          </h2>
          {!isOne && <p className="font-serif text-[15px] leading-snug text-muted">{lead}</p>}
        </div>
        {slice && <About {...{ slice, own }} />}
      </div>
      {slice && children(slice)}
      {failure && (
        <Notice
          action={
            <button className="button" onClick={() => void loadShipped(place)}>
              Try again
            </button>
          }
        >
          {failure}
        </Notice>
      )}
    </section>
  );
}
