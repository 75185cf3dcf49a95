import { sum } from "../../base/arrays.ts";
import { UserError } from "../../base/errors.ts";
import { megabytes } from "../../base/format.ts";
import type { OnProgress } from "../../base/progress.ts";
import type { ShippedModel } from "../checkpoint/shipped-models.ts";
import { type CheckpointSource, openSource } from "./checkpoint-source.ts";

/** Tells the downloads of a checkpoint's files as one, whose size is known before the first. */
function asOneDownload({ id, bytes: total, licence }: ShippedModel, onProgress?: OnProgress): OnProgress {
  const stage = `Downloading ${id} (${megabytes(total)} MB, ${licence})`;
  const byFile = new Map<string, number>();
  return (progress) => {
    if (progress.unit !== "bytes") return onProgress?.(progress);
    byFile.set(progress.stage, progress.done);
    onProgress?.({ stage, done: Math.min(sum([...byFile.values()]), total), total, unit: "bytes" });
  };
}

/** The checkpoint of a model that comes with Errata, at the revision that its probes are for. */
export async function openShippedSource(model: ShippedModel, onProgress?: OnProgress): Promise<CheckpointSource> {
  const { repository, revision } = model;
  const source = await openSource({ name: repository, reference: revision }, asOneDownload(model, onProgress));
  if (source.revision === revision) return source;
  throw new UserError(
    `The hub gave revision ${source.revision.slice(0, 7)} of ${repository} in place of ${revision.slice(0, 7)}, ` +
      "which Errata’s probes are for. Check HF_ENDPOINT.",
  );
}
