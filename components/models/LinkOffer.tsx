import type { JSX } from "react";
import { byteSize } from "../../lib/base/format.ts";
import type { Inspection } from "../../lib/site/hub/builder.ts";
import { begin, keyOf, leaveJob, type ModelRequest, stopJob } from "../../lib/site/stores/adding/jobs.ts";
import type { LinkedModel } from "../../lib/site/stores/carried-model.ts";
import { JobView, useJob } from "./JobView.tsx";
import { Actions, Command, OFFER, useHubHost } from "./parts.tsx";

/** What the first click agrees to, if the link gives no size. */
const UNSIZED_BYTES = 500e6;

interface Props {
  model: LinkedModel;
  /** What the browser does with it, as in "study a corpus with it". */
  purpose: string;
  /** The link shows translations. */
  withDecoder?: boolean;
  /** The hub may know it by another name than the link does, or have turned a branch into a commit. */
  onAdded(id: string, found: Inspection): void;
  /** The words of the button that declines it. */
  otherwise: string;
  onDecline(): void;
}

/** Asks before any request leaves the site, and then gets the hub model that a link names. */
export function LinkOffer({ model, purpose, withDecoder, onAdded, otherwise, onDecline }: Props): JSX.Element {
  const { repository, revision, bytes } = model;
  const host = useHubHost();
  const request: ModelRequest = {
    source: { repository, reference: revision },
    agreed: bytes ?? UNSIZED_BYTES,
    withDecoder,
  };
  const job = useJob(request, onAdded);

  function decline(): void {
    stopJob(keyOf(request));
    leaveJob(keyOf(request));
    onDecline();
  }

  const declining = (
    <button className="button" onClick={decline}>
      {otherwise}
    </button>
  );
  if (!host) {
    return (
      <div className={OFFER}>
        <p className="font-serif text-base leading-snug">
          This site does not have that model, and its owner has turned off adding models.
        </p>
        <p>
          To see the link on your own machine, install Errata, run this, and put all from the # on after its address.
        </p>
        <Command>errata serve</Command>
        <Actions>{declining}</Actions>
      </div>
    );
  }
  return (
    <div className={OFFER}>
      {job ? (
        <JobView request={request} job={job}>
          {declining}
        </JobView>
      ) : (
        <>
          <p className="font-serif text-base leading-snug">
            This browser can download the model from {host}, keep it, and {purpose}.
          </p>
          <p className="text-muted">
            Nothing has been asked of that host yet, and your sentences are never sent.{" "}
            {bytes
              ? "If the download turns out to be much larger, you are asked again."
              : `The link does not give the model’s size. If it is well over ${byteSize(UNSIZED_BYTES)}, you are asked again.`}
          </p>
          <Actions>
            <button className="button button-primary" onClick={() => begin(request)}>
              Download {bytes ? byteSize(bytes) : "the model"}
            </button>
            {declining}
          </Actions>
        </>
      )}
    </div>
  );
}
