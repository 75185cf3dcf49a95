import type { JSX } from "react";
import { variantTitle } from "../../../lib/sentence/figures/variants.ts";
import { translationSupervisor } from "../../../lib/site/client/supervisors.ts";
import { changeView, useSentence } from "../../../lib/site/stores/sentence/sentence.ts";
import { Switch } from "../../controls/Choices.tsx";
import { Loading } from "../../shell/WorkerStatus.tsx";

export function TraceSwitch(): JSX.Element {
  const on = useSentence(({ view }) => view.trace);
  const first = useSentence(({ resolved }) => resolved?.compared && resolved.pack.model);
  const status = translationSupervisor.useStatus();
  return (
    <section aria-label="The damage" className="ruled flex flex-wrap items-center gap-x-5">
      <h2 className="heading">What does it do to the next words?</h2>
      <Switch on={on} onChange={(trace) => changeView({ trace })}>
        Trace
      </Switch>
      <p className="basis-full text-xs text-muted">
        {on && status.phase === "loading" ? (
          <Loading what="a second copy of the model" progress={status.progress} />
        ) : (
          "Measures the damage, and traces where the error goes. This takes a second copy of the model."
        )}
        {first && ` All of this part is of ${variantTitle(first)} alone.`}
      </p>
    </section>
  );
}
