import { Fragment, type JSX, type ReactNode } from "react";
import { type ScoreSet, scoreTable } from "../../lib/divergence/experiment/figures/score-tables.ts";
import { METRICS } from "../../lib/metrics/scores.ts";
import { comparedCostFigure } from "../../lib/paper/figures.ts";
import { nearestRun } from "../../lib/paper/run-name.ts";
import { PAPER_SCORES } from "../../lib/paper/scores.ts";
import { changeCorpusView, useCorpus } from "../../lib/site/stores/corpus/corpus.ts";
import { describeSearch, studyName } from "../../lib/study/figures/names.ts";
import { type Overlay, paperVariant } from "../../lib/study/figures/overlay.ts";
import { scoresOf, scoresReading } from "../../lib/study/figures/scores.ts";
import type { ShownStudy } from "../../lib/study/shown.ts";
import type { Study } from "../../lib/study/study-file.ts";
import { Select } from "../controls/Choices.tsx";
import { Panel } from "../figure/Panel.tsx";
import { TableMenu } from "../figure/TableMenu.tsx";
import { ScoreTable } from "./ScoreTable.tsx";

interface PartProps {
  id: string;
  title: string;
  reading: ReactNode;
  control?: ReactNode;
  /** What it exports. */
  sets: ScoreSet[];
  children?: ReactNode;
}

function Part({ id, title, reading, control, sets, children }: PartProps): JSX.Element {
  return (
    <section
      id={id}
      aria-label={title}
      className="row-span-3 grid min-w-0 grid-cols-1 grid-rows-subgrid gap-y-1.5 ruled pb-4"
    >
      <header className="flex flex-wrap items-start justify-between gap-2">
        <h2 className="heading">{title}</h2>
        <div className="flex min-w-0 items-center gap-2">
          {control}
          {sets.length > 0 && <TableMenu id={id} title={title} table={scoreTable(sets)} />}
        </div>
      </header>
      <p className="font-serif text-[14.5px] leading-[1.3]">{reading}</p>
      <div>{children}</div>
    </section>
  );
}

function OurScores({ studies }: { studies: readonly Study[] }): JSX.Element {
  const scored = studies.flatMap((study) => {
    if (!study.robustness) return [];
    const { reference, beams, comet } = study.settings;
    const { rows, signatures } = study.robustness;
    const name = `${studyName(study)}${study.partial ? " (partial)" : ""}`;
    const against = `against ${reference?.name}, ${describeSearch(beams)}.`;
    const about = `Scored ${against} BLEU|${signatures.bleu} chrF|${signatures.chrf} ${comet ?? ""}`.trim();
    return [{ study, rows, signatures, name, against, about }];
  });
  const unscored = (
    <>
      No ticked study has references. The command <code>errata study</code> takes them, and adds BLEU and chrF.
    </>
  );
  return (
    <Part
      id="scores"
      title="What do errors cost the translation?"
      sets={scored}
      reading={
        scored.length > 0
          ? `${scored.length > 1 ? `${studyName(scored[0].study)}: ` : ""}${scoresReading(scored[0].rows)}`
          : unscored
      }
    >
      {scored.map(({ study, rows, name, against }, index) => (
        <Fragment key={index}>
          <ScoreTable rows={rows} metrics={METRICS} caption={`${name}; ${against}`} />
          {scoresOf(rows).includes("comet") && (
            <ScoreTable rows={rows} metrics={["comet"]} caption={`The same, by ${study.settings.comet}.`} />
          )}
        </Fragment>
      ))}
      {scored.length > 0 && (
        <p className="text-xs text-muted [overflow-wrap:anywhere]">
          Δ is clean less noisy, over all sentences, with its 95% paired-bootstrap interval. BLEU|
          {scored[0].signatures.bleu} chrF|{scored[0].signatures.chrf}
        </p>
      )}
    </Part>
  );
}

function PaperScores({
  model,
  group,
  withComet,
}: Pick<Study, "model"> & { group: string; withComet: boolean }): JSX.Element {
  const wanted = useCorpus(({ view }) => view.scores);
  const { id, name, rows } =
    PAPER_SCORES.find((run) => run.id === wanted) ??
    nearestRun(PAPER_SCORES, model, paperVariant(model.id, group) ?? "base")!;
  const options = PAPER_SCORES.map((run) => [run.id, run.name] as const);
  return (
    <Part
      id="paper-scores"
      title="In the paper"
      sets={[{ name: `paper: ${name}`, about: "On Europarl-ST, from Issam et al. (2025).", rows }]}
      reading={scoresReading(rows)}
      control={
        <Select label="Its model" value={id} options={options} onChange={(scores) => changeCorpusView({ scores })} />
      }
    >
      <ScoreTable
        rows={rows}
        metrics={METRICS}
        caption={`${name} on Europarl-ST, from Issam et al. (2025). The paper’s scores are of other models and text.`}
      />
      {withComet && <ScoreTable rows={rows} metrics={["comet"]} caption="The paper’s, by Unbabel/wmt22-comet-da." />}
    </Part>
  );
}

/** What the ticked studies say of translations, whichever error type is chosen. */
export function Translations({
  studies,
  overlay: { pair, group },
}: {
  studies: readonly ShownStudy[];
  overlay: Overlay;
}): JSX.Element {
  const costs = METRICS.flatMap((metric) => (pair && comparedCostFigure(pair, group, metric)) ?? []);
  return (
    <div className="grid grid-cols-1 gap-x-9 lg:grid-cols-2 [&>section]:pb-4">
      {costs.map((figure) => (
        <Panel key={figure.id} id={figure.id} figure={figure} />
      ))}
      <OurScores studies={studies} />
      <PaperScores
        model={(pair ?? studies)[0].model}
        group={group}
        withComet={studies.some(({ settings }) => settings.comet)}
      />
    </div>
  );
}
