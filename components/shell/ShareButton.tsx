import type { JSX } from "react";
import { CopyButton } from "../controls/CopyButton.tsx";

export function ShareButton(): JSX.Element {
  return <CopyButton label="Share" what="the link" text={() => location.href} />;
}
