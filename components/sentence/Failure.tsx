import type { JSX } from "react";
import { refresh, useSentence } from "../../lib/site/stores/sentence/sentence.ts";
import { Notice } from "../shell/Notices.tsx";

export function Failure(): JSX.Element | null {
  const failure = useSentence((state) => state.failure);
  const retry = (
    <button className="button" onClick={refresh}>
      Try again
    </button>
  );
  return failure ? <Notice action={retry}>{failure}</Notice> : null;
}
