import type { JSX } from "react";
import { formatHead } from "../../lib/model/mask.ts";
import { maskRobustnessHeads } from "../../lib/site/stores/sentence/actions.ts";
import { changeView, useSentence } from "../../lib/site/stores/sentence/sentence.ts";
import { Switch } from "../controls/Choices.tsx";

export function MaskBar(): JSX.Element {
  const mask = useSentence(({ view }) => view.mask);
  const maskBoth = useSentence(({ view }) => view.maskBoth);
  const hasError = useSentence(({ analysis }) => Boolean(analysis?.errors.length));

  return (
    <section id="mask" aria-label="Mask" className="grid content-start gap-1.5">
      <p className="flex min-h-7 items-center gap-2 text-xs">
        <span className="font-semibold text-masked">Mask</span>
        {mask.length > 0 ? (
          <span className="line-clamp-2 tabular-nums">{mask.map(formatHead).join(", ")}</span>
        ) : (
          <span className="text-muted">Click a head to switch it off, and every chart follows.</span>
        )}
      </p>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <span className="flex gap-1.5">
          <button className="button" disabled={!hasError} onClick={() => maskRobustnessHeads()}>
            Mask Robustness Heads
          </button>
          <button className="button" onClick={() => changeView({ mask: [] })}>
            Clear mask
          </button>
        </span>
        <Switch on={maskBoth} onChange={(on) => changeView({ maskBoth: on })}>
          Mask the clean sentence too
        </Switch>
      </div>
    </section>
  );
}
