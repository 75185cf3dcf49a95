import { create } from "zustand";
import { messageOf } from "../../../base/errors.ts";
import type { Progress } from "../../../base/progress.ts";
import { useCatalog } from "../../client/catalog.ts";
import { builder, type Inspection, type JobOptions, type ModelSource } from "../../hub/builder.ts";
import { noteUnderWay } from "./unfinished.ts";

/** A model that the user has asked about. */
export interface ModelRequest {
  source: ModelSource;
  /** The bytes that they have agreed to download. If left out, they are asked once the size is known. */
  agreed?: number;
  /** A translator's decoder follows with no second question. */
  withDecoder?: boolean;
}

export interface Job {
  /** In "asking" nothing but small files has been read. "done" lasts only while it is announced. */
  step: "reading" | "asking" | "building" | "stopped" | "failed" | "done";
  found?: Inspection;
  progress?: Progress;
  /** Why it failed. */
  reason?: string;
  /** Once it is done. */
  id?: string;
}

/** By `keyOf` a request, or for a decoder by `decoderKey`. A job outlives the component that began it. */
export const useJobs = create<Record<string, Job | undefined>>(() => ({}));

/** A size that was agreed to may be rounded, or that of a sibling. */
const LEEWAY = 1.25;

const stops = new Map<string, AbortController>();

export function keyOf({ source }: ModelRequest): string {
  return "files" in source ? `folder ${source.name}` : `hub ${source.repository} ${source.reference ?? ""}`;
}

export const decoderKey = (id: string): string => `decoder ${id}`;

export const isRunning = (job: Job | undefined): boolean => job?.step === "reading" || job?.step === "building";

/** What the request downloads in all. */
export function bytesWanted({ withDecoder }: ModelRequest, found: Inspection): number {
  return withDecoder ? found.bytes : found.encoderBytes;
}

export function isAgreed(request: ModelRequest, found: Inspection): boolean {
  return request.agreed !== undefined && bytesWanted(request, found) <= LEEWAY * request.agreed;
}

function show(key: string, job: Job | undefined): void {
  useJobs.setState({ [key]: job });
}

/** Gives nothing if it was stopped or has failed, which the job then says, or if the job is running already. */
async function run<T>(key: string, job: Job, work: (options: JobOptions) => Promise<T>): Promise<T | undefined> {
  if (stops.has(key)) return undefined;
  const stop = new AbortController();
  stops.set(key, stop);
  show(key, job);
  // Progress comes by another channel than the result, and may trail it.
  const onProgress = (progress: Progress): void => void (stops.get(key) === stop && show(key, { ...job, progress }));
  try {
    return await work({ signal: stop.signal, onProgress });
  } catch (error) {
    if (!stop.signal.aborted) show(key, { ...job, step: "failed", reason: messageOf(error) });
    else show(key, job.step === "building" ? { ...job, step: "stopped" } : undefined);
    return undefined;
  } finally {
    stops.delete(key);
  }
}

export async function getDecoder(id: string): Promise<void> {
  await run(decoderKey(id), { step: "building" }, async (options) => {
    await builder.addDecoder(id, options);
    show(decoderKey(id), undefined);
  });
}

/** Builds the very revision that was found, whatever its branch has moved on to. */
export async function build(request: ModelRequest, found: Inspection): Promise<void> {
  const { repository, revision } = found;
  const key = keyOf(request);
  const id = await run(key, { step: "building", found }, (options) =>
    noteUnderWay(found.id, () =>
      builder.add(repository ? { repository, reference: revision } : request.source, options),
    ),
  );
  if (id === undefined) return;
  const entry = useCatalog.getState().catalog?.models.find((model) => model.id === id);
  if (request.withDecoder && entry?.held?.decoderBytes !== undefined) void getDecoder(id);
  show(key, { step: "done", found, id });
  show(key, undefined);
}

/** Reads the small files. It goes on to the download only if that fits, and is about as large as was agreed. */
export async function begin(request: ModelRequest): Promise<void> {
  const key = keyOf(request);
  const found = await run(key, { step: "reading" }, (options) => builder.inspect(request.source, options));
  if (!found) return;
  if (found.fits && isAgreed(request, found)) await build(request, found);
  else show(key, { step: "asking", found });
}

/** What has been downloaded is kept. */
export function stopJob(key: string): void {
  stops.get(key)?.abort();
}

/** A build goes on, and anything less is dropped. */
export function leaveJob(key: string): void {
  if (useJobs.getState()[key]?.step === "building") return;
  stopJob(key);
  show(key, undefined);
}
