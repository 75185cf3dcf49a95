import { type JSX, type ReactNode, useEffect, useRef, useState } from "react";
import { messageOf } from "../../lib/base/errors.ts";
import { byteSize, bytesOutOf } from "../../lib/base/format.ts";
import { DEFAULT_MODEL } from "../../lib/model/checkpoint/default-model.ts";
import { paperModelsMissing } from "../../lib/model/checkpoint/paper-models.ts";
import type { AvailableModel, Catalog } from "../../lib/model/pack/catalog.ts";
import { withoutRevision } from "../../lib/model/pack/held-id.ts";
import { splitVariantId } from "../../lib/model/pack/variant.ts";
import type { TaskKind } from "../../lib/model/task.ts";
import type { Unfinished } from "../../lib/site/hub/builder.ts";
import type { ModelRequest } from "../../lib/site/stores/adding/jobs.ts";
import { listUnfinished, removeModel, useUnfinished } from "../../lib/site/stores/adding/unfinished.ts";
import { Icon } from "../controls/Icon.tsx";
import { MenuItem } from "../controls/Menu.tsx";
import { Problem } from "./parts.tsx";

const KINDS: Record<TaskKind, string> = { translate: "translator", causal: "decoder-only", masked: "masked" };

const shapeOf = ({ kind, layers }: Pick<AvailableModel, "kind" | "layers">): string => `${layers}-layer ${KINDS[kind]}`;

/** The request that goes on with a hub model's download. */
export function restOf({ repository, revision, encoderBytes }: Unfinished): ModelRequest {
  return { source: { repository: repository!, reference: revision }, agreed: encoderBytes };
}

function Group({ title, children }: { title: string; children: JSX.Element[] }): JSX.Element | false {
  return (
    children.length > 0 && (
      <div role="group" aria-label={title} className="border-b border-rule pb-1 last:border-0">
        <p aria-hidden className="px-2.5 pt-2 pb-0.5 text-xs font-semibold text-muted">
          {title}
        </p>
        {children}
      </div>
    )
  );
}

interface RowProps {
  id: string;
  about: string;
  isCurrent?: boolean;
  /** Of its download, which a click asks for. */
  download?: string;
  /** Stands where a download's size would. */
  note?: string;
  onClick(): void;
}

function Row({ id, about, isCurrent, download, note, onClick }: RowProps): JSX.Element {
  const name = withoutRevision(id);
  return (
    <MenuItem onClick={onClick} current={isCurrent}>
      <span className="flex items-center gap-x-3">
        <span className="flex min-w-0 grow flex-wrap items-baseline gap-x-2 max-sm:flex-col">
          <span className={`max-w-full truncate ${isCurrent ? "font-semibold" : ""}`}>
            {name}
            <span className="text-xs font-normal text-muted">{id.slice(name.length)}</span>
          </span>{" "}
          <span className="text-xs text-muted">{about}</span>
        </span>{" "}
        {isCurrent && <Icon name="tick" />}
        <span className="flex shrink-0 items-center gap-1.5 text-xs text-muted tabular-nums empty:hidden">
          {note}
          {download && (
            <>
              <span className="sr-only">get</span> {download} <Icon name="download" />
            </>
          )}
        </span>
      </span>
    </MenuItem>
  );
}

/** Asks first, since a model takes long to get again, and its probes go with it. */
function Removable({ id, onRemove, children }: { id: string; onRemove?(): void; children: ReactNode }): JSX.Element {
  const [step, setStep] = useState<"shown" | "asking" | "kept">("shown");
  const [problem, setProblem] = useState<string>();
  const focused = useRef<HTMLButtonElement>(null);
  useEffect(() => void (step !== "shown" && focused.current!.focus()), [step]);

  async function remove(): Promise<void> {
    const menu = focused.current!.closest("[popover]")!;
    onRemove?.();
    try {
      await removeModel(id);
      menu.querySelector("button")?.focus();
    } catch (error) {
      setProblem(messageOf(error));
    }
  }

  return step === "asking" ? (
    <div role="group" aria-label={`Remove ${id}?`} className="grid gap-2 rounded bg-panel px-2.5 py-2">
      <p className="[overflow-wrap:anywhere]">Remove {id}, with any probes and studies that were made for it here?</p>
      {problem && <Problem>{problem}</Problem>}
      <div className="flex gap-2">
        <button className="button button-primary" onClick={remove}>
          Remove
        </button>
        <button ref={focused} className="button" onClick={() => setStep("kept")}>
          Keep it
        </button>
      </div>
    </div>
  ) : (
    <div className="grid grid-cols-[minmax(0,1fr)_auto] items-center pr-1 max-sm:pr-0">
      {children}
      <button
        ref={focused}
        className="icon-button"
        aria-label={`Remove ${id}`}
        title="Remove"
        onClick={() => setStep("asking")}
      >
        <Icon name="bin" />
      </button>
    </div>
  );
}

export interface ListProps {
  catalog: Catalog;
  current: string;
  /** One that is ready, or that comes with Errata and is not this browser's to get. */
  onPick(id: string): void;
  /** The current model is about to be removed. */
  onLose(): void;
  /** With no request, the user names a model. */
  onAdd(request?: ModelRequest): void;
}

function OnSite({ catalog, current, onPick }: ListProps): JSX.Element {
  const own = catalog.models.filter(({ held }) => !held);
  const byBase = [...new Map(own.map((entry) => [splitVariantId(entry.id).model, entry]))];
  byBase.sort(([a], [b]) => Number(b === DEFAULT_MODEL) - Number(a === DEFAULT_MODEL));
  return (
    <Group title="On this site">
      {byBase.map(([id, entry]) => (
        <Row key={id} id={id} about={shapeOf(entry)} isCurrent={id === current} onClick={() => onPick(id)} />
      ))}
    </Group>
  );
}

function InBrowser({ catalog, current, onPick, onLose, onAdd }: ListProps): JSX.Element {
  const begun = useUnfinished((state) => state.begun).filter(({ id }) => !catalog.models.some((one) => one.id === id));
  const whole = catalog.models.flatMap(({ id, held, ...entry }) =>
    held ? (
      <Removable key={id} id={id} onRemove={id === current ? onLose : undefined}>
        <Row
          id={id}
          about={shapeOf(entry) + (held.repository ? "" : ", from a folder")}
          note={byteSize(held.bytes)}
          isCurrent={id === current}
          onClick={() => onPick(id)}
        />
      </Removable>
    ) : (
      []
    ),
  );
  const unfinished = begun.map((model) => (
    <Removable key={model.id} id={model.id}>
      {model.repository && catalog.hub ? (
        <Row
          id={model.id}
          about={model.isBeingBuilt ? "being added" : "unfinished: go on"}
          note={bytesOutOf(model.bytes, model.encoderBytes)}
          onClick={() => onAdd(restOf(model))}
        />
      ) : (
        <p className="px-2.5 py-1.5 [overflow-wrap:anywhere]">
          {model.id} <span className="text-xs text-muted">{model.isBeingBuilt ? "being added" : "unfinished"}</span>
        </p>
      )}
    </Removable>
  ));
  return <Group title="In this browser">{[...whole, ...unfinished]}</Group>;
}

/** Those that come with Errata and the paper's, but for what the browser has or has begun. */
function ToGet({ catalog, onPick, onAdd }: ListProps): JSX.Element {
  const { models, available, buildsOnRequest, hub } = catalog;
  const begun = useUnfinished((state) => state.begun);
  const shipped = available.filter(({ revision }) => ![...models, ...begun].some((one) => one.revision === revision));
  const papers = paperModelsMissing([...models, ...begun.map(({ repository = "" }) => ({ checkpoint: repository }))]);
  return (
    <>
      <Group title="More that come with probes">
        {shipped.map(({ id, checkpoint: repository, revision: reference, bytes, ...entry }) => (
          <Row
            key={id}
            id={id}
            about={shapeOf(entry)}
            {...(buildsOnRequest || hub ? { download: byteSize(bytes) } : { note: "not here" })}
            onClick={() =>
              hub && !buildsOnRequest ? onAdd({ source: { repository, reference }, agreed: bytes }) : onPick(id)
            }
          />
        ))}
      </Group>
      <Group title="The paper’s models">
        {(hub ? papers : []).map(({ id, repository, languages, megabytes, licence, confirmed }) => (
          <Row
            key={id}
            id={id}
            about={languages + (licence.includes("non-commercial") ? ", non-commercial" : "")}
            download={(confirmed ? "" : "≈ ") + byteSize(megabytes * 1e6)}
            onClick={() => onAdd({ source: { repository }, agreed: megabytes * 1e6 })}
          />
        ))}
      </Group>
    </>
  );
}

/** From what is ready to what is furthest away. The way to any other model stays in view. */
export function ModelList(props: ListProps): JSX.Element {
  useEffect(() => void listUnfinished(), []);
  return (
    <div className="w-[27.25rem] max-w-[calc(94vw-0.75rem)] [&_button]:scroll-mb-14">
      <div>
        <OnSite {...props} />
        <InBrowser {...props} />
        <ToGet {...props} />
      </div>
      {props.catalog.hub && (
        <div className="sticky -bottom-1 -mb-1 border-t border-rule bg-paper py-1">
          <MenuItem onClick={() => props.onAdd()}>
            <span className="flex items-center gap-2 font-medium">
              <Icon name="plus" /> Add a model
              <span aria-hidden className="ml-auto text-xs font-normal text-muted">
                by name, or from a folder
              </span>
            </span>
          </MenuItem>
        </div>
      )}
    </div>
  );
}
