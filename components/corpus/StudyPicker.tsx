import type { JSX, ReactNode } from "react";
import { studyName } from "../../lib/figures/study-names.ts";
import { groupTitle } from "../../lib/study/groups.ts";
import { languageName } from "../../lib/format.ts";
import { DEFAULT_NAME } from "../../lib/pack/catalog.ts";
import { PAPER_RUNS } from "../../lib/paper/curves.ts";
import { toggleIn, toggleOwnStudy, useCorpus } from "../../lib/state/corpus.ts";
import { Icon } from "../controls/Icon.tsx";
import { Menu } from "../controls/Menu.tsx";
import { saveFile } from "../figure/save.ts";

function Check({ on, onChange, children }: { on: boolean; onChange(): void; children: ReactNode }): JSX.Element {
  return (
    <label className="flex min-h-7 cursor-pointer items-center gap-2 text-sm [overflow-wrap:anywhere]">
      <input type="checkbox" checked={on} onChange={onChange} className="size-4 shrink-0 accent-text" />
      {children}
    </label>
  );
}

function PaperMenu(): JSX.Element {
  const chosen = useCorpus(({ view }) => view.paper) ?? [];
  const face = (
    <>
      The paper’s curves{chosen.length > 0 && ` (${chosen.length})`} <Icon name="chevron" />
    </>
  );
  return (
    <Menu face={face} className="button pr-1">
      <div className="p-2">
        <p className="mb-1 max-w-72 text-xs text-muted">
          Read from the figures of Issam et al. (2025). They are of other models, on Europarl-ST.
        </p>
        {PAPER_RUNS.map(({ id, name }) => (
          <Check key={id} on={chosen.includes(id)} onChange={() => toggleIn("paper", id)}>
            {name}
          </Check>
        ))}
      </div>
    </Menu>
  );
}

export function StudyPicker(): JSX.Element {
  const { view, siteStudies, ownStudies } = useCorpus();
  return (
    <div role="group" aria-label="Studies" className="flex flex-wrap items-center gap-x-5 gap-y-1">
      {ownStudies
        .toSorted((a, b) => b.id - a.id)
        .map((own) => (
          <span key={own.id} className="flex items-center">
            <Check on={own.shown} onChange={() => toggleOwnStudy(own)}>
              {studyName(own.study)}
              {own.study.partial && " (partial)"}
            </Check>
            <button
              className="icon-button"
              aria-label={`Download the study of ${own.study.corpus.name}`}

              onClick={() =>
                saveFile(`${own.study.corpus.name}.study.json`, JSON.stringify(own.study), "application/json")
              }
            >
              <Icon name="download" />
            </button>
          </span>
        ))}
      {siteStudies.map(({ id, model, source, target, name }) => (
        <Check key={id} on={view.studies?.includes(id) ?? false} onChange={() => toggleIn("studies", id)}>
          {model}, {languageName(source)} to {languageName(target)}
          {name !== DEFAULT_NAME && `, ${groupTitle(name)}`}
        </Check>
      ))}
      <PaperMenu />
      {ownStudies.length > 0 && (
        <p className="w-full text-xs text-muted">
          Your own studies live in this tab alone, and no link holds them. Download one to keep or share it.
        </p>
      )}
    </div>
  );
}
