import { groups, sort } from "d3";
import type { JSX } from "react";
import { DEFAULT_NAME } from "../../lib/model/pack/catalog.ts";
import { BASE_VARIANT } from "../../lib/model/pack/variant.ts";
import { taskPhrase } from "../../lib/model/task.ts";
import { PAPER_RUNS } from "../../lib/paper/curves.ts";
import { describeVariant } from "../../lib/sentence/figures/variants.ts";
import { toggleIn, useCorpus } from "../../lib/site/stores/corpus/corpus.ts";
import { EVERYDAY_STUDY } from "../../lib/site/stores/corpus/usual-studies.ts";
import { groupTitle } from "../../lib/study/groups.ts";
import { Icon } from "../controls/Icon.tsx";
import { Menu } from "../controls/Menu.tsx";
import { Check } from "./Check.tsx";
import { useOverlay } from "./use-overlay.ts";

function PaperMenu(): JSX.Element {
  const linked = useCorpus(({ view }) => view.paper);
  const { overlay } = useOverlay();
  const chosen = linked ?? overlay?.paper.map(({ id }) => id) ?? [];
  const face = (
    <>
      The paper’s curves{chosen.length > 0 && ` (${chosen.length})`} <Icon name="chevron" />
    </>
  );
  return (
    <Menu face={face} className="button mt-1.5 pr-1">
      <div className="p-2">
        <p className="mb-1 max-w-72 text-xs text-muted">
          Read from the figures of Issam et al. (2025). They are of other models, on Europarl-ST.
        </p>
        {PAPER_RUNS.map(({ id, name }) => (
          <Check key={id} on={chosen.includes(id)} onChange={() => toggleIn("paper", chosen, id)}>
            {name}
          </Check>
        ))}
      </div>
    </Menu>
  );
}

function Lacking({ variants }: { variants: string[] }): JSX.Element | false {
  const names = new Set(variants.map((variant) => describeVariant(variant).name));
  return names.size > 0 && <span className="text-xs text-muted">(not run for {[...names].join(" or ")})</span>;
}

export function StudyPicker(): JSX.Element {
  const { view, siteStudies } = useCorpus();
  const variants = [view.variant ?? BASE_VARIANT, ...(view.compare ? [view.compare] : [])];
  const listed = groups(siteStudies, ({ model, source, target }) => `${model} ${source} ${target}`).flatMap(([, own]) =>
    sort(own, ({ name }) => name !== EVERYDAY_STUDY),
  );
  return (
    <div role="group" aria-label="Studies" className="flex flex-col items-start">
      {listed.map(({ id, model, source, target, name, paths }) => (
        <Check
          key={id}
          on={view.studies?.includes(id) ?? false}
          onChange={() => toggleIn("studies", view.studies ?? [], id)}
        >
          <span>
            {model}, {taskPhrase({ source, target })}
            {name !== DEFAULT_NAME && `, ${groupTitle(name)}`}{" "}
            <Lacking variants={variants.filter((variant) => !paths.has(variant))} />
          </span>
        </Check>
      ))}
      <PaperMenu />
    </div>
  );
}
