import type { JSX } from "react";
import { megabytes } from "../../lib/base/format.ts";
import { useTaggerBuild } from "../../lib/site/client/divergence-supervisor.ts";
import { refreshTags, useDivergence } from "../../lib/site/stores/divergence/divergence.ts";

/** Stands in for the tags until there is a tagger: how far the server has come with it, or why there is none. */
export function Waiting(): JSX.Element {
  const failure = useDivergence((state) => state.failure);
  const { progress } = useTaggerBuild();
  if (failure) {
    return (
      <>
        <p role="alert" className="max-w-2xl text-text [overflow-wrap:anywhere]">
          {failure}
        </p>
        <button className="button" onClick={() => void refreshTags()}>
          Try again
        </button>
      </>
    );
  }
  if (!progress) return <p>Loading the tagger…</p>;
  const { stage, done, total, unit } = progress;
  return (
    <>
      <p role="status" className="font-serif text-[17px] text-text">
        The server is preparing the tagger. This happens only once.
      </p>
      <progress aria-label={stage} value={done} max={total} className="meter w-72 max-w-full" />
      <p className="text-xs tabular-nums">
        {stage}: {unit === "bytes" ? `${megabytes(done)} of ${megabytes(total)} MB` : `${done} of ${total} files`}
      </p>
    </>
  );
}
