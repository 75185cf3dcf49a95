import type { JSX, ReactNode } from "react";
import { counted } from "../../lib/base/format.ts";
import type { Figure } from "../../lib/figures/figure.ts";
import { formatHead } from "../../lib/model/mask.ts";
import { causalFigures, causalSample } from "../../lib/study/figures/causal.ts";
import { outputName, studyName } from "../../lib/study/figures/names.ts";
import type { Overlay } from "../../lib/study/figures/overlay.ts";
import { tracedFigures, tracedIn } from "../../lib/study/figures/traced.ts";
import { groupTitle } from "../../lib/study/groups.ts";
import { type ShownStudy, showStudy } from "../../lib/study/shown.ts";
import { TRACING_STUDY } from "../../lib/study/tracing/trace-file.ts";
import { Panel } from "../figure/Panel.tsx";
import { useSiteStudy } from "../shell/use-site-study.ts";

interface PartProps {
  id: string;
  title: string;
  figures: Figure[];
  layout: string;
  /** What was measured. */
  children: ReactNode;
}

function Part({ id, title, figures, layout, children }: PartProps): JSX.Element {
  return (
    <div id={id} className="border-t border-rule pt-5">
      <h2 className="font-serif text-2xl font-semibold tracking-tight">{title}</h2>
      <p className="mt-1 mb-3 text-xs text-muted [overflow-wrap:anywhere]">{children}</p>
      <div className={`grid grid-cols-1 gap-x-9 md:grid-cols-2 [&>section]:pb-5 ${layout}`}>
        {figures.map((figure) => (
          <Panel key={figure.id} id={figure.id} figure={figure} />
        ))}
      </div>
    </div>
  );
}

/** A study, and the compared variant's. */
type Sides = [ShownStudy, ShownStudy?];

function Traced({ candidates, group }: { candidates: Sides[]; group: string }): JSX.Element | undefined {
  const [study, compared] = candidates.find(([first]) => tracedIn(first, group)) ?? [];
  return (
    study && (
      <Part
        id="traced"
        title={`What does the error do to ${outputName(study.model)}?`}
        layout="wide:grid-cols-3"
        figures={tracedFigures(study, group, compared)}
      >
        {studyName(study)}: {counted(tracedIn(study, group)!.n, `${groupTitle(group)} error`)}, each traced alone in its
        sentence. The damage is how far the model’s expectations move{" "}
        {study.model.kind === "causal"
          ? "over the words after the error"
          : "along its own translation of the clean sentence"}
        . Ranges are 95% intervals.
      </Part>
    )
  );
}

/** Each outcome comes from the first test that has it. */
function CausalTests({ candidates }: { candidates: Sides[] }): JSX.Element | false {
  const drawn = candidates
    .flatMap(([study, compared]) => causalFigures(study, compared).map((figure) => ({ study, figure })))
    .filter(({ figure }, index, all) => all.findIndex((other) => other.figure.id === figure.id) === index);
  const studies = [...new Set(drawn.map(({ study }) => study))];
  const titlesOf = (one: ShownStudy): string =>
    drawn.flatMap(({ study, figure }) => (study === one ? [`“${figure.title}”`] : [])).join(" and ");
  return (
    drawn.length > 0 && (
      <Part
        id="causal"
        title="Do these heads matter to the translation?"
        layout={drawn.length > 2 ? "wide:grid-cols-4" : ""}
        figures={drawn.map(({ figure }) => figure)}
      >
        A point is the outcome with the top heads masked, less that with others, sentence by sentence, with its 95%
        interval.
        {studies.map((study, index) => (
          <span key={index} className="block">
            {studies.length > 1 && `For ${titlesOf(study)}: `}
            {study.corpus.name}, {study.model.id}: {causalSample(study.causal!)}. The top heads are{" "}
            {study.causal!.heads.excessGain.map(formatHead).join(", ")}.
          </span>
        ))}
      </Part>
    )
  );
}

/** The tracing and the causal test. A site's traced study is shown with its model's others, ticked or not. */
export function Causes({
  overlay,
  shown,
  own,
}: {
  overlay: Overlay;
  shown: ShownStudy[];
  own: ShownStudy[];
}): JSX.Element {
  const { pair, studies, group } = overlay;
  const [first, second] = pair ?? studies.slice(0, 1);
  const [companion, comparedCompanion] = [
    useSiteStudy(own.includes(first) ? undefined : first.model, TRACING_STUDY),
    useSiteStudy(second?.model, TRACING_STUDY),
  ].map((study) => study && showStudy(study, first.published));
  const ticked = [...new Set([first, ...shown])].map((study): Sides => [study, study === first ? second : undefined]);
  const companions: Sides[] = companion ? [[companion, comparedCompanion]] : [];
  const hasDamage = ([study]: Sides): boolean => Boolean(study.causal?.unmasked.damage);
  return (
    <>
      <Traced candidates={[...ticked.slice(0, 1), ...companions, ...ticked]} group={group} />
      <CausalTests candidates={[...ticked.slice(0, 1).filter(hasDamage), ...companions, ...ticked]} />
    </>
  );
}
