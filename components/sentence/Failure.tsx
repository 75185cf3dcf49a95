import type { JSX } from "react";
import { refresh, useSentence } from "../../lib/site/stores/sentence/sentence.ts";
import { RetryNotice } from "../shell/Notices.tsx";

export function Failure(): JSX.Element | null {
  const failure = useSentence((state) => state.failure);
  return <RetryNotice failure={failure} retry={refresh} />;
}
