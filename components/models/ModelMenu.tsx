import { type JSX, useEffect, useState } from "react";
import type { AvailableModel } from "../../lib/model/pack/catalog.ts";
import { withoutRevision } from "../../lib/model/pack/held-id.ts";
import { baseModels, useCatalog } from "../../lib/site/client/catalog.ts";
import { type DroppedItems, droppedItems, mayBeCheckpoint } from "../../lib/site/client/dropped-items.ts";
import { useBuilds } from "../../lib/site/client/model-builds.ts";
import { notify } from "../../lib/site/client/notices.ts";
import type { ModelRequest } from "../../lib/site/stores/adding/jobs.ts";
import { forgetCut, listUnfinished, useUnfinished } from "../../lib/site/stores/adding/unfinished.ts";
import { usualModel } from "../../lib/site/stores/resolve.ts";
import { Dialog } from "../controls/Dialog.tsx";
import { useDrop } from "../controls/Files.tsx";
import { Icon } from "../controls/Icon.tsx";
import { Menu } from "../controls/Menu.tsx";
import { AddModel } from "./later.ts";
import { ModelList, restOf } from "./ModelList.tsx";
import { ModelOffer, useFollowedBuild } from "./ModelOffer.tsx";

const MENU_ID = "model-menu";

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

/** Offers to go on with the download that a reload has cut. */
function GoOn({ onAdd }: { onAdd(request: ModelRequest): void }): JSX.Element | undefined {
  useEffect(() => void listUnfinished(), []);
  const model = useUnfinished(({ begun, cut }) => begun.find(({ id, repository }) => id === cut && repository));
  return (
    model && (
      <button className="button" onClick={() => onAdd(restOf(model))}>
        <span className="max-w-60 truncate">Go on getting {withoutRevision(model.id)}</span>
      </button>
    )
  );
}

/** Takes a checkpoint that is dropped on the page, and leaves an open dialog its files. */
function CheckpointDrop({ onDrop }: { onDrop(dropped: DroppedItems): void }): null {
  useDrop((_, transfer) => {
    const dropped = droppedItems(transfer);
    if (!mayBeCheckpoint(dropped) || document.querySelector("dialog[open]")) return;
    if (useCatalog.getState().catalog!.hub) onDrop(dropped);
    else notify("This site’s owner has turned off adding models.");
  });
  return null;
}

interface Props {
  current: string;
  /** The page has an offer of its own for the current model, which is not here yet. */
  isOffered?: boolean;
  /** The page has no other use for a dropped folder. */
  takesDrops?: boolean;
  onPick(id: string): void;
}

/** The models that are ready, those that can be got, and the way to add any other. */
export function ModelMenu({ current, isOffered, takesDrops, onPick }: Props): JSX.Element {
  const catalog = useCatalog((state) => state.catalog!);
  /** A model that was picked before it was built. Each pick has its number, so that a second opens the offer again. */
  const [wanted, setWanted] = useState<{ id: string; pick: number }>();
  const [adding, setAdding] = useState<{ picked?: ModelRequest; dropped?: DroppedItems; pick: number }>();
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

  function add(picked?: ModelRequest, dropped?: DroppedItems): void {
    forgetCut();
    setWanted(undefined);
    setAdding({ picked, dropped, pick: (adding?.pick ?? 0) + 1 });
  }

  function endAdding(id?: string): void {
    setAdding(undefined);
    if (id) onPick(id);
    // The dialog has gone with the focus in it.
    requestAnimationFrame(() => document.activeElement === document.body && document.getElementById(MENU_ID)?.focus());
  }

  const face = (
    <>
      <span className="mr-1 text-muted">Model</span> <span className="max-w-44 truncate">{current}</span>{" "}
      <Icon name="chevron" />
    </>
  );
  return (
    <>
      <Menu id={MENU_ID} face={face} className="button pr-1">
        <ModelList {...{ catalog, current }} onPick={pick} onAdd={add} onLose={() => onPick(usualModel(catalog))} />
      </Menu>
      {adding ? (
        <AddModel key={`adding ${adding.pick}`} picked={adding.picked} dropped={adding.dropped} onEnd={endAdding} />
      ) : (
        catalog.hub && !isOffered && <GoOn onAdd={add} />
      )}
      {takesDrops && <CheckpointDrop onDrop={(dropped) => add(undefined, dropped)} />}
      {absent && <Wanted key={wanted!.pick} model={absent} onGiveUp={() => setWanted(undefined)} />}
    </>
  );
}
