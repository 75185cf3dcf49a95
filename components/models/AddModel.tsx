import { type JSX, useEffect, useEffectEvent, useRef, useState } from "react";
import { messageOf } from "../../lib/base/errors.ts";
import { percent } from "../../lib/base/format.ts";
import { VARIANT_MARK } from "../../lib/model/pack/variant.ts";
import { useCatalog } from "../../lib/site/client/catalog.ts";
import { type DroppedItems, droppedItems } from "../../lib/site/client/dropped-items.ts";
import { droppedFolder } from "../../lib/site/client/folder-drop.ts";
import type { ModelSource } from "../../lib/site/hub/builder.ts";
import { topLevelOf } from "../../lib/site/hub/dropped-files.ts";
import { parseHubName } from "../../lib/site/hub/hub-name.ts";
import { begin, isRunning, type Job, keyOf, leaveJob, type ModelRequest } from "../../lib/site/stores/adding/jobs.ts";
import { Dialog } from "../controls/Dialog.tsx";
import { useBuildPlace } from "./BuildMeter.tsx";
import { JobView, nameOf, useJob } from "./JobView.tsx";
import { OFFER, Problem, useHubHost } from "./parts.tsx";

/** Takes every drop while it is mounted, so that the page beneath does not read a checkpoint as a corpus. */
function useEveryDrop(onDrop: (dropped: DataTransfer) => void): boolean {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const stop = new AbortController();
    function onDrag(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      setOver(event.type === "dragover");
      if (event.type === "drop") onDrop(event.dataTransfer);
    }
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, onDrag, { capture: true, signal: stop.signal });
    return () => stop.abort();
  }, [onDrop]);
  return over;
}

interface FormProps {
  /** Taken as if it had been dropped on the form. */
  dropped?: DroppedItems;
  /** Its folder's part is left out once there is something to show. */
  isBrief: boolean;
  isLocked: boolean;
  /** Nothing, if what was given is no source. */
  onSource(source: ModelSource | undefined): void;
}

function SourceForm({ dropped, isBrief, isLocked, onSource }: FormProps): JSX.Element {
  const host = useHubHost();
  const [problem, setProblem] = useState<string>();
  const input = useRef<HTMLInputElement>(null);
  // After the dialog has opened, which focuses its first button.
  useEffect(() => queueMicrotask(() => input.current?.focus()), []);

  async function take(read: () => ModelSource | Promise<ModelSource>): Promise<void> {
    if (isLocked) return;
    try {
      const source = await read();
      setProblem(undefined);
      onSource("files" in source ? topLevelOf(source) : source);
    } catch (error) {
      setProblem(messageOf(error));
      onSource(undefined);
    }
  }

  const takeItems = (items: DroppedItems): void => void take(() => droppedFolder(items));
  const over = useEveryDrop((transfer) => takeItems(droppedItems(transfer)));
  const takeFirst = useEffectEvent(takeItems);
  useEffect(() => queueMicrotask(() => dropped && takeFirst(dropped)), [dropped]);
  return (
    <div hidden={isLocked} className="grid grid-cols-1 gap-3">
      <form
        className="grid grid-cols-[1fr_auto] gap-x-2 gap-y-1.5"
        onSubmit={(event) => {
          event.preventDefault();
          void take(() => parseHubName(input.current!.value));
        }}
      >
        <label htmlFor="hub-name" className="col-span-2 font-serif text-[15px]">
          Its name or address on Hugging Face
        </label>
        <input
          ref={input}
          id="hub-name"
          required
          placeholder="Helsinki-NLP/opus-mt-en-fr"
          spellCheck={false}
          autoCorrect="off"
          autoCapitalize="off"
          enterKeyHint="go"
          className="touch-target h-9 w-full min-w-0 rounded-md border border-rule px-2.5 placeholder:text-muted hover:border-muted touch:text-base"
        />
        <button className={`button h-9 ${isBrief ? "" : "button-primary"}`}>Look it up</button>
        {!isBrief && (
          <p className="col-span-2 text-xs text-muted">
            This reads only its small files from {host}, and tells you its size before any download. Your sentences are
            never sent.
          </p>
        )}
      </form>
      {problem && <Problem>{problem}</Problem>}
      {!isBrief && (
        <>
          <div
            className={`mt-1 grid justify-items-center gap-2 rounded-lg border border-dashed px-4 py-5 text-center ${over ? "border-noisy bg-panel" : "border-muted"}`}
          >
            <p className="font-serif text-[15px] leading-snug">
              Or drop a checkpoint’s folder, as transformers saves it.
            </p>
            <label className="button cursor-pointer outline-offset-1 outline-clean has-focus-visible:outline-2">
              Choose a folder
              <input
                type="file"
                {...{ webkitdirectory: "" }}
                className="sr-only"
                onChange={({ target }) => {
                  const files = [...(target.files ?? [])];
                  target.value = "";
                  void take(() => ({ files }));
                }}
              />
            </label>
          </div>
          <p className="text-xs text-muted">
            Errata reads OPUS-MT, M2M100, NLLB, mBART, BART and T5, and language models such as GPT-2, Llama, BERT and
            RoBERTa. The model stays in this browser until you remove it.
          </p>
        </>
      )}
    </div>
  );
}

/** Stands for the job while its dialog is closed. */
function Chip({ name, job, onClick }: { name: string; job: Job | undefined; onClick(): void }): JSX.Element {
  const { share } = useBuildPlace(job?.progress);
  const hasFailed = job?.step === "failed";
  return (
    <button className={`button gap-1 tabular-nums ${hasFailed ? "text-noisy" : "text-muted"}`} onClick={onClick}>
      <span aria-live="polite" className="max-w-52 truncate">
        {hasFailed ? `Could not get ${name}` : `Getting ${name}…`}
      </span>
      {!hasFailed && share > 0 && <span aria-hidden>{percent(share)}</span>}
    </button>
  );
}

interface Props {
  /** A model that was picked from the menu with its size, which begins at once. If left out, the user names one. */
  picked?: ModelRequest;
  /** What was dropped on the page, and opened the dialog. */
  dropped?: DroppedItems;
  /** With the id of the model to open, if there is one. */
  onEnd(id?: string): void;
}

/** Once its dialog is closed a build goes on, a button stands for it, and the page can be used. */
export function AddModel({ picked, dropped, onEnd }: Props): JSX.Element {
  const [request, setRequest] = useState(picked);
  const [untaken, setUntaken] = useState(dropped);
  const [isOpen, setOpen] = useState(true);
  const job = useJob(request, onEnd);
  const copy = useCatalog(({ catalog }) =>
    catalog!.models.findLast(({ id, revision }) => revision === job?.found?.revision && !id.includes(VARIANT_MARK)),
  );
  useEffect(() => void (picked && begin(picked)), [picked]);

  function lookUp(source: ModelSource | undefined): void {
    const isSame = source && request && keyOf({ source }) === keyOf(request);
    if (request && !isSame) leaveJob(keyOf(request));
    setUntaken(undefined);
    setRequest(source && { source });
    if (source) void begin({ source });
  }

  function end(id?: string): void {
    if (request) leaveJob(keyOf(request));
    onEnd(id);
  }

  const name = request && nameOf(request).split("/").at(-1)!;
  if (!isOpen) return <Chip name={name!} job={job} onClick={() => setOpen(true)} />;
  const isBuilding = job?.step === "building";
  const goesOn = isBuilding || (picked && isRunning(job));
  return (
    <Dialog title={picked ? `Get ${name}` : "Add a model"} onClose={() => (goesOn ? setOpen(false) : end())}>
      <div className={OFFER}>
        {!picked && (
          <SourceForm dropped={untaken} isBrief={Boolean(job?.found)} isLocked={isBuilding} onSource={lookUp} />
        )}
        {request && job && (
          <JobView request={request} job={job}>
            {copy && job.step === "asking" && (
              <button className="button" onClick={() => end(copy.id)}>
                Open the copy that this {copy.held ? "browser" : "site"} has
              </button>
            )}
          </JobView>
        )}
        {picked && !job && (
          <button className="button w-fit" onClick={() => begin(picked)}>
            Start again
          </button>
        )}
        {isBuilding && (
          <p className="text-xs text-muted">You can close this and work on. The model opens when it is built.</p>
        )}
        {job?.step === "asking" && !job.found!.repository && (
          <p className="text-xs text-muted">A link cannot carry a model from a folder. To share it, send the folder.</p>
        )}
      </div>
    </Dialog>
  );
}
