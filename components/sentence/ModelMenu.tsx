import { type JSX, useEffect, useState } from "react";
import { megabytes } from "../../lib/base/format.ts";
import { DEFAULT_MODEL } from "../../lib/model/checkpoint/default-model.ts";
import { paperModelsMissing } from "../../lib/model/checkpoint/paper-models.ts";
import type { AvailableModel, Catalog } from "../../lib/model/pack/catalog.ts";
import { splitVariantId } from "../../lib/model/pack/variant.ts";
import type { TaskKind } from "../../lib/model/task.ts";
import { baseModels, useCatalog } from "../../lib/site/client/catalog.ts";
import { useBuilds } from "../../lib/site/client/model-builds.ts";
import { Dialog } from "../controls/Dialog.tsx";
import { Icon } from "../controls/Icon.tsx";
import { Menu, MenuItem } from "../controls/Menu.tsx";
import { ModelOffer, useFollowedBuild } from "./ModelOffer.tsx";

const GROUPS: Record<TaskKind, string> = {
  translate: "Translators",
  causal: "Decoder-only language models",
  masked: "Masked language models",
};

/** One that the site has yet to get has the `bytes` of its download. */
type Entry = Pick<AvailableModel, "id" | "kind" | "layers" | "heads"> & { bytes?: number };

/** The default model, the site's others, and then those that it can get. */
function entriesOf({ models, available }: Catalog): Entry[] {
  const byBase = new Map(models.map((entry) => [splitVariantId(entry.id).model, entry]));
  const built = [...byBase].map(([id, entry]) => ({ ...entry, id }));
  return [...built.toSorted((a, b) => Number(b.id === DEFAULT_MODEL) - Number(a.id === DEFAULT_MODEL)), ...available];
}

function Groups({ catalog, current, onPick }: Props & { catalog: Catalog }): JSX.Element[] {
  const entries = entriesOf(catalog);
  return Object.entries(GROUPS).flatMap(([kind, title]) => {
    const members = entries.filter((entry) => entry.kind === kind);
    if (members.length === 0) return [];
    return (
      <div key={kind} role="group" aria-label={title}>
        <p aria-hidden className="px-2.5 pt-2 pb-0.5 text-xs font-semibold text-muted">
          {title}
        </p>
        {members.map(({ id, layers, heads, bytes }) => (
          <MenuItem key={id} onClick={() => onPick(id)}>
            <span className="flex items-baseline gap-3">
              <span className={`mr-auto ${id === current ? "font-semibold" : ""}`}>{id}</span>{" "}
              <span className="shrink-0 text-xs text-muted tabular-nums">
                {layers} layers × {heads} heads
              </span>{" "}
              <span className="w-[4.75rem] shrink-0 text-right text-xs text-muted tabular-nums">
                {bytes === undefined ? "ready" : catalog.buildsOnRequest ? `get ${megabytes(bytes)} MB` : "not here"}
              </span>
            </span>
          </MenuItem>
        ))}
      </div>
    );
  });
}

function PaperModels({ catalog }: { catalog: Catalog }): JSX.Element | null {
  const missing = paperModelsMissing(catalog.models);
  if (missing.length === 0) return null;
  return (
    <section aria-label="The paper’s models" className="mt-1 grid gap-2 border-t border-rule p-2.5 text-xs">
      <p className="font-semibold text-muted">The paper’s models, which one command adds</p>
      {missing.map(({ id, languages, megabytes, licence, confirmed, command }) => (
        <p key={id}>
          <span className="mb-0.5 block text-muted">
            {languages} · {megabytes.toLocaleString("en")} MB · {licence}
            {!confirmed && " (unconfirmed)"}
          </span>
          <code className="py-0.5 text-[11px] [overflow-wrap:anywhere] select-all">{command}</code>
        </p>
      ))}
    </section>
  );
}

/** The offer of a model that was picked. Once it is closed, a button stands for the build, and the page can be used. */
function Wanted({ model, onGiveUp }: { model: AvailableModel; onGiveUp(): void }): JSX.Element {
  const [isOpen, setOpen] = useState(true);
  const state = useBuilds((builds) => builds[model.id]?.state);
  const isUnderWay = state === "building" || state === "ready";
  useFollowedBuild(model.id);
  // Another tab has stopped it.
  useEffect(() => void (!isOpen && state === "absent" && onGiveUp()), [isOpen, state, onGiveUp]);
  return isOpen ? (
    <Dialog title={`Get ${model.id}`} onClose={() => (isUnderWay ? setOpen(false) : onGiveUp())}>
      <ModelOffer model={model} />
    </Dialog>
  ) : (
    <button className="button" onClick={() => setOpen(true)}>
      <span aria-live="polite" className={isUnderWay ? "text-muted" : "text-noisy"}>
        {isUnderWay ? `Getting ${model.id}…` : `Could not get ${model.id}`}
      </span>
    </button>
  );
}

interface Props {
  current: string;
  onPick(id: string): void;
}

/** The site's models and those that it can get, by kind, and then those of the paper that it lacks. */
export function ModelMenu({ current, onPick }: Props): JSX.Element {
  const catalog = useCatalog((state) => state.catalog!);
  /** A model that was picked before it was built. Each pick has its number, so that a second opens the offer again. */
  const [wanted, setWanted] = useState<{ id: string; pick: number }>();
  const absent = catalog.available.find(({ id }) => id === wanted?.id);

  useEffect(() => {
    if (!wanted) return;
    return useCatalog.subscribe((state) => {
      if (!baseModels(state.catalog!).includes(wanted.id)) return;
      setWanted(undefined);
      onPick(wanted.id);
    });
  }, [wanted, onPick]);

  function pick(id: string): void {
    if (id === current) return;
    const isBuilt = baseModels(catalog).includes(id);
    setWanted(isBuilt ? undefined : { id, pick: (wanted?.pick ?? 0) + 1 });
    if (isBuilt) onPick(id);
  }

  const face = (
    <>
      <span className="mr-1 text-muted">Model</span> <span className="max-w-44 truncate">{current}</span>{" "}
      <Icon name="chevron" />
    </>
  );
  return (
    <>
      <Menu face={face} className="button pr-1">
        <Groups catalog={catalog} current={current} onPick={pick} />
        <PaperModels catalog={catalog} />
      </Menu>
      {absent && <Wanted key={wanted!.pick} model={absent} onGiveUp={() => setWanted(undefined)} />}
    </>
  );
}
