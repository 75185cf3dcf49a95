import { type JSX, type ReactNode, useEffect, useRef } from "react";
import { byteSize, counted, languageName } from "../../lib/base/format.ts";
import type { Inspection } from "../../lib/site/hub/builder.ts";
import {
  begin,
  build,
  bytesWanted,
  isRunning,
  type Job,
  keyOf,
  type ModelRequest,
  stopJob,
  useJobs,
} from "../../lib/site/stores/adding/jobs.ts";
import { BuildMeter } from "./BuildMeter.tsx";
import { Actions, KINDS, Meter, Problem } from "./parts.tsx";

const MOST_NAMED_LANGUAGES = 3;

export function nameOf({ source }: ModelRequest): string {
  return "files" in source ? (source.name ?? "the dropped files") : source.repository;
}

/** The request's job. `onAdded` is called if it ends well while the component is mounted. */
export function useJob(
  request: ModelRequest | undefined,
  onAdded: (id: string, found: Inspection) => void,
): Job | undefined {
  const key = request && keyOf(request);
  useEffect(() => {
    if (!key) return;
    return useJobs.subscribe(({ [key]: job }) => job?.step === "done" && onAdded(job.id!, job.found!));
  }, [key, onAdded]);
  return useJobs((jobs) => (key ? jobs[key] : undefined));
}

function languagesOf({ kind, sources, targets }: Inspection): string {
  const named = (codes: string[]): string =>
    codes.length > MOST_NAMED_LANGUAGES
      ? counted(codes.length, "language")
      : new Intl.ListFormat("en-GB", { type: "disjunction" }).format(codes.map(languageName));
  // A language model's files do not name its languages, so its sources are only those that we can analyse.
  return kind === "translate"
    ? `${named(sources)} to ${named(targets)}`
    : `Its files do not say. Errata can give it ${named(sources)}`;
}

function Facts({ request, found }: { request: ModelRequest; found: Inspection }): JSX.Element {
  const { repository, revision, kind, layers, heads, bytes, licence, fits, neededBytes } = found;
  const now = bytesWanted(request, found);
  const facts = {
    Languages: languagesOf(found),
    Licence: repository && (licence ?? "None is given on its card"),
    Revision: revision.slice(0, 8),
    Download: repository
      ? byteSize(now) + (now < bytes ? `, and ${byteSize(bytes - now)} more when you first translate` : "")
      : "None, and nothing is uploaded",
    Storage: fits && `It fits this browser, and needs about ${byteSize(neededBytes)}`,
  };
  return (
    <>
      <p className="font-serif text-base leading-snug">
        <b className="font-semibold">{repository ?? found.id}</b> is {KINDS[kind]} of {counted(layers, "layer")} and{" "}
        {counted(heads, "head")}. Errata supports it.
      </p>
      <dl className="grid grid-cols-[auto_1fr] items-baseline gap-x-4 gap-y-1 border-y border-rule py-2.5">
        {Object.entries(facts).map(
          ([name, value]) =>
            value && (
              <div key={name} className="contents">
                <dt className="text-xs whitespace-nowrap text-muted">{name}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
    </>
  );
}

/** What the one main button says and does. */
function nextStep(request: ModelRequest, job: Job): [string, () => unknown] {
  const { step, found } = job;
  if (isRunning(job)) return ["Stop", () => stopJob(keyOf(request))];
  if (!found?.fits) return [found ? "Check again" : "Try again", () => begin(request)];
  const first = found.repository ? `Download ${byteSize(bytesWanted(request, found))}` : "Add it";
  const again = step === "failed" ? "Try again" : found.repository ? "Download the rest" : first;
  return [step === "asking" ? first : again, () => build(request, found)];
}

interface Props {
  request: ModelRequest;
  job: Job;
  /** Further buttons. */
  children?: ReactNode;
}

/** What was found out about a model, how far it has come, and what can be done next. */
export function JobView({ request, job, children }: Props): JSX.Element {
  const { step, found, progress, reason } = job;
  const [label, onClick] = nextStep(request, job);
  const isPlain = isRunning(job) || found?.fits === false;
  const main = useRef<HTMLButtonElement>(null);
  // The button that began the job has gone, and the keys would start again from the top of the page.
  useEffect(() => void (document.activeElement === document.body && main.current!.focus({ preventScroll: true })), []);
  const getting = `Getting ${nameOf(request)}`;
  return (
    <>
      <div aria-live="polite" className="grid grid-cols-1 gap-3 empty:hidden">
        {found && <Facts request={request} found={found} />}
      </div>
      {step === "reading" && (
        <Meter
          label={getting}
          stage={progress?.stage ?? `Reading the small files of ${nameOf(request)}`}
          progress={progress}
        />
      )}
      {step === "building" && <BuildMeter label={getting} progress={progress} isFolder={!found!.repository} />}
      {step === "asking" && found?.whyNot && <Problem>{found.whyNot}</Problem>}
      {step === "asking" && found?.fits && request.agreed !== undefined && (
        <Problem>
          The download is {byteSize(bytesWanted(request, found))}, much more than the {byteSize(request.agreed)} that
          you agreed to. Only its small files have been read.
        </Problem>
      )}
      {step === "stopped" && <p role="status">Stopped.{found?.repository && " What has been downloaded is kept."}</p>}
      {step === "failed" && <Problem>{reason}</Problem>}
      <Actions>
        <button ref={main} className={isPlain ? "button" : "button button-primary"} onClick={onClick}>
          {label}
        </button>
        {children}
      </Actions>
    </>
  );
}
