import type { JSX } from "react";
import { FIRST_EXAMPLE } from "../../lib/site/stores/sentence/first-example.ts";
import { useSentence } from "../../lib/site/stores/sentence/sentence.ts";
import { WorkerStatus } from "../shell/WorkerStatus.tsx";

/** Where the charts' numbers come from. */
export function Status(): JSX.Element {
  const isShipped = useSentence(({ analysis }) => analysis === FIRST_EXAMPLE);
  return (
    <div className="flex flex-wrap items-baseline gap-x-3 gap-y-1 max-sm:basis-full">
      {isShipped && <p className="rounded bg-panel px-2 py-0.5 text-xs">Shipped numbers, until the model runs</p>}
      <WorkerStatus />
    </div>
  );
}
