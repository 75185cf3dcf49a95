import { useDeferredValue } from "react";
import { useShallow } from "zustand/react/shallow";
import { type Explorable, useExplorer } from "../../../lib/site/stores/corpus/explorer.ts";
import type { Answer } from "../../../lib/study/rows/explorer/explorer.ts";

/** The latest answer about these rows. It is deferred, so that drawing it never holds up the pointer or the keys. */
export function useAnswer(explorable: Explorable | undefined): Answer | null {
  const held = useDeferredValue(useExplorer(useShallow(({ rows, answer }) => ({ rows, answer }))));
  return held.rows === explorable?.rows ? held.answer : null;
}
