import { type JSX, useDeferredValue, useMemo } from "react";
import { messageOf } from "../../lib/base/errors.ts";
import { COURSE_TITLE, courseFigure, spreadFigure } from "../../lib/divergence/filter/figures.ts";
import type { SURVEY_FILES } from "../../lib/divergence/filter/survey-files.ts";
import type { Survey } from "../../lib/divergence/filter/survey.ts";
import { DIVERGENT_ABOVE } from "../../lib/divergence/scored-pair.ts";
import { notify } from "../../lib/site/client/notices.ts";
import { chooseResults, useDivergence } from "../../lib/site/stores/divergence/divergence.ts";
import { Icon } from "../controls/Icon.tsx";
import { Panel } from "../figure/Panel.tsx";
import { saveFile } from "../figure/save.ts";
import { PairTable } from "./PairTable.tsx";

type Download = keyof typeof SURVEY_FILES;

const DOWNLOADS: Record<Download, string> = {
  kept: "Kept pairs",
  source: "Kept English",
  target: "Kept French",
  dropped: "Dropped pairs",
  tags: "Tags",
};

async function download(survey: Survey, kind: Download, threshold: number): Promise<void> {
  const { SURVEY_FILES } = await import("../../lib/divergence/filter/survey-files.ts");
  const [, stem, own] = /^(.*?)(?:\.(csv|jsonl?)|\.\w+)?(?:\.gz)?(?: \(\d+\))?$/i.exec(survey.name.split(" and ")[0])!;
  // Kept rows are written as they came, unless they came as two files or as tags.
  const keepsForm = survey.rows.some(({ written }) => written !== undefined);
  const endings = {
    kept: `kept.${(keepsForm && own) || "tsv"}`,
    source: "kept.en",
    target: "kept.fr",
    dropped: "dropped.tsv",
    tags: "tags.jsonl",
  };
  saveFile(`${stem}.${endings[kind]}`, new Blob(SURVEY_FILES[kind](survey, threshold)), "text/plain");
}

function ThresholdControl({ value, safe }: { value: number; safe: number }): JSX.Element {
  const presets = { strict: DIVERGENT_ABOVE, ...(safe !== DIVERGENT_ABOVE && { safe }) };
  return (
    <>
      <label className="flex min-h-7 grow items-center gap-2 text-xs text-muted max-sm:min-h-11">
        Threshold
        <input
          type="range"
          min={0}
          max={1}
          step={0.01}
          value={value}
          onChange={(event) => chooseResults({ threshold: event.target.valueAsNumber })}
          className="min-w-0 grow accent-text"
        />
      </label>
      {Object.entries(presets).map(([name, preset]) => (
        <button
          key={name}
          aria-pressed={value === preset}
          className={`button ${value === preset ? "border-text" : ""}`}
          onClick={() => chooseResults({ threshold: preset === safe ? undefined : preset })}
        >
          {name}
        </button>
      ))}
    </>
  );
}

/** A tagged corpus: what a threshold keeps, where the rest lies, and every pair. */
export function SurveyView({ survey }: { survey: Survey }): JSX.Element {
  const chosen = useDivergence(({ view }) => view.threshold) ?? survey.safe;
  const threshold = useDeferredValue(chosen);
  // A file of tags names no tagger, but its safe threshold tells whether it is this site's.
  const ofSite = useDivergence(({ tagger }) => (tagger?.safe === survey.safe ? tagger.translations : undefined));
  const translations = survey.translations ?? (survey.safe === DIVERGENT_ABOVE ? undefined : ofSite);
  const spread = useMemo(() => spreadFigure({ ...survey, translations }, threshold), [survey, translations, threshold]);
  const course = useMemo(() => courseFigure(survey), [survey]);
  const save = (kind: Download): void =>
    void download(survey, kind, chosen).catch((error: unknown) => notify(`The export failed: ${messageOf(error)}`));
  return (
    <>
      <div className="mt-1 grid grid-cols-1 gap-x-9 lg:grid-cols-2">
        <Panel figure={spread} controls={<ThresholdControl value={chosen} safe={survey.safe} />} />
        <Panel title={COURSE_TITLE} figure={course} placeholder="No pair has been scored." />
      </div>
      <div role="group" aria-label="Downloads" className="flex flex-wrap items-center gap-1.5">
        {(Object.keys(DOWNLOADS) as Download[]).map((kind) => (
          <button key={kind} className="button" onClick={() => save(kind)}>
            <Icon name="download" /> {DOWNLOADS[kind]}
          </button>
        ))}
      </div>
      <PairTable rows={survey.rows} threshold={threshold} />
    </>
  );
}
