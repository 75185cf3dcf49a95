import type { JSX } from "react";
import { notify } from "../../lib/site/client/notices.ts";
import { CopyButton } from "../controls/CopyButton.tsx";

interface Props {
  /** Said with the copy, if the page shows something that its link cannot carry. */
  caveat?: string;
}

export function ShareButton({ caveat }: Props): JSX.Element {
  function link(): string {
    if (caveat) notify(caveat);
    return location.href;
  }
  return <CopyButton label="Share" what="the link" text={link} />;
}
