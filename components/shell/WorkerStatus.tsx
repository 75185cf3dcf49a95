import type { JSX } from "react";
import { counted, megabytes } from "../../lib/base/format.ts";
import type { Progress } from "../../lib/base/progress.ts";
import { useOffline } from "../../lib/site/client/offline.ts";
import type { WorkerStatus as Status } from "../../lib/site/client/supervisor.ts";
import { comparedSupervisor, labSupervisor } from "../../lib/site/client/supervisors.ts";

const STYLE = "inline-flex items-center gap-2 text-xs text-muted tabular-nums";

export function Loading({ what, progress }: { what: string; progress: Progress | null }): JSX.Element {
  const downloaded = progress && progress.done >= progress.total;
  return (
    <span className={STYLE}>
      <progress
        aria-label={`Loading ${what}`}
        value={progress?.done ?? 0}
        max={progress?.total ?? 1}
        className="meter w-20"
      />
      {downloaded ? "Starting" : "Loading"} {what}
      {progress && !downloaded && (
        <span aria-hidden>{`${megabytes(progress.done)} of ${megabytes(progress.total)} MB`}</span>
      )}
    </span>
  );
}

/** Names the back end, or shows how far the model has loaded. */
export function WorkerStatus(): JSX.Element {
  const [chosen, compared] = [labSupervisor.useStatus(), comparedSupervisor.useStatus()];
  const status = compared.phase === "loading" ? compared : chosen;
  const offline = useOffline(({ ready }) => ready);
  return <StatusLine status={status} offline={offline} />;
}

export function StatusLine({ status, offline }: { status: Status; offline?: boolean }): JSX.Element {
  return (
    <p role="status" className={STYLE}>
      {status.phase === "loading" && <Loading what={status.model} progress={status.progress} />}
      {status.phase === "ready" && (
        <>
          <span className="size-1.5 rounded-full bg-attention" />
          {status.backend === "webgpu" ? "Running on WebGPU" : `Running on WASM, ${counted(status.threads, "thread")}`}
          {offline && ", ready offline"}
        </>
      )}
    </p>
  );
}
