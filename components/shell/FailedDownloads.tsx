import type { JSX } from "react";
import { forgetFailure, useFailedDownloads } from "../../lib/site/client/failed-downloads.ts";
import { Icon } from "../controls/Icon.tsx";
import { Notice } from "./Notices.tsx";

export function FailedDownloads(): JSX.Element {
  return (
    <>
      {Object.entries(useFailedDownloads()).map(([what, { message, retry }]) => (
        <Notice
          key={what}
          action={
            <span className="flex gap-1">
              <button className="button" onClick={retry}>
                Try again
              </button>
              <button className="icon-button" aria-label="Dismiss" onClick={() => forgetFailure(what)}>
                <Icon name="close" />
              </button>
            </span>
          }
        >
          {message}
        </Notice>
      ))}
    </>
  );
}
