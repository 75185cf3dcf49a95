import type { JSX } from "react";
import { counted } from "../../lib/format.ts";
import { useEngine } from "../../lib/state/engine.ts";
import { useOffline } from "../../lib/state/offline.ts";

const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(0);

/** Names the back end, or shows how far the model has loaded. */
export function EngineStatus(): JSX.Element {
  const status = useEngine();
  const offline = useOffline(({ ready }) => ready);
  const progress = status.phase === "loading" ? status.progress : null;
  const downloading = progress && progress.done < progress.total;
  return (
    <p role="status" className="inline-flex items-center gap-2 text-xs text-muted tabular-nums">
      {status.phase === "loading" && (
        <>
          <progress
            aria-label={`Loading ${status.model}`}
            value={progress?.done ?? 0}
            max={progress?.total ?? 1}
            className="meter w-20"
          />
          {progress && !downloading ? `Starting ${status.model}` : `Loading ${status.model}`}
          {downloading && <span aria-hidden>{`${megabytes(progress.done)} of ${megabytes(progress.total)} MB`}</span>}
        </>
      )}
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
