import type { JSX } from "react";
import { byteSize } from "../../lib/base/format.ts";
import { decoderKey, getDecoder, isRunning, stopJob, useJobs } from "../../lib/site/stores/adding/jobs.ts";
import { Actions, Meter, OFFER, Problem, useHubHost } from "./parts.tsx";

/** Stands in for the translations of a held model whose decoder has yet to be downloaded. */
export function DecoderOffer({ id, bytes }: { id: string; bytes: number }): JSX.Element {
  const job = useJobs((jobs) => jobs[decoderKey(id)]);
  const host = useHubHost();
  const again = job?.step === "failed" ? "Try again" : "Download the rest";
  return (
    <div className={`${OFFER} py-3`}>
      {isRunning(job) ? (
        <Meter label="Getting the decoder" stage={job!.progress?.stage ?? "Preparing"} progress={job!.progress} />
      ) : (
        <p className="font-serif text-[15px] leading-snug">
          Translations, traces and MORPHEUS need this model’s decoder. It is downloaded once, from {host}, and stays in
          this browser.
        </p>
      )}
      {job?.step === "failed" && <Problem>{job.reason}</Problem>}
      <Actions>
        <button
          className={isRunning(job) ? "button" : "button button-primary"}
          onClick={() => (isRunning(job) ? stopJob(decoderKey(id)) : getDecoder(id))}
        >
          {isRunning(job) ? "Stop" : job ? again : `Download the decoder, ${byteSize(bytes)}`}
        </button>
      </Actions>
    </div>
  );
}
