import type { JSX } from "react";
import { tabulate } from "../../lib/base/arrays.ts";
import { EVERY_HEAD, FEED_FORWARD, formatHead, isMasked } from "../../lib/model/mask.ts";
import { maskRobustnessHeads, toggleMask } from "../../lib/site/stores/sentence/actions.ts";
import { changeView, useSentence } from "../../lib/site/stores/sentence/sentence.ts";
import { Segmented, Switch } from "../controls/Choices.tsx";
import { Icon } from "../controls/Icon.tsx";
import { Menu } from "../controls/Menu.tsx";

const ABLATION_OPTIONS = [
  ["zero", "zero"],
  ["mean", "its mean"],
] as const;

const WHOLE_PARTS = [
  [EVERY_HEAD, "all heads"],
  [FEED_FORWARD, "feed-forward"],
] as const;

/** What a click on the head grid cannot do. */
function MaskChoices(): JSX.Element {
  const { mask, ablation } = useSentence(({ view }) => view);
  const layers = useSentence(({ resolved }) => resolved?.entry.layers ?? 0);
  return (
    <div className="grid grid-cols-[auto_auto_auto] items-center gap-x-4 px-2.5 py-2 text-xs">
      {tabulate(layers, (index) => index + 1).map((layer) => (
        <div
          key={layer}
          role="group"
          aria-label={`Layer ${layer}`}
          className="col-span-full grid grid-cols-subgrid items-center"
        >
          <span className="text-muted">Layer {layer}</span>
          {WHOLE_PARTS.map(([head, name]) => (
            <Switch key={head} on={isMasked(mask, layer, head)} onChange={() => toggleMask({ layer, head })}>
              {name}
            </Switch>
          ))}
        </div>
      ))}
      <div className="sticky -bottom-1 col-span-full mt-1.5 -mb-2 flex items-center justify-between gap-2 border-t border-rule bg-paper py-2">
        <span className="text-muted">A masked part gives</span>
        <Segmented
          label="A masked part gives"
          value={ablation}
          options={ABLATION_OPTIONS}
          onChange={(option) => changeView({ ablation: option })}
        />
      </div>
    </div>
  );
}

/** A longer list may be cut short, so its size comes first. */
const MOST_LISTED = 16;

export function MaskBar(): JSX.Element {
  const mask = useSentence(({ view }) => view.mask);
  const maskBoth = useSentence(({ view }) => view.maskBoth);
  const ablation = useSentence(({ view }) => view.ablation);
  const hasError = useSentence(({ analysis }) => Boolean(analysis?.errors.length));
  const listed = mask.map(formatHead).join(", ");
  const toMean = ablation === "mean" ? ", set to the mean" : "";

  return (
    <section id="mask" aria-label="Mask" className="grid content-start gap-1.5">
      <p className="flex min-h-7 items-center gap-2 text-xs">
        <span className="font-semibold text-masked">Mask</span>
        {mask.length > 0 ? (
          <span className="line-clamp-2 tabular-nums" title={listed}>
            {mask.length > MOST_LISTED ? `${mask.length} parts${toMean}: ${listed}` : listed + toMean}
          </span>
        ) : (
          <span className="text-muted">Click a head to switch it off, and every chart follows.</span>
        )}
      </p>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <span className="flex flex-wrap gap-1.5">
          <button className="button" disabled={!hasError} onClick={() => maskRobustnessHeads()}>
            Mask Robustness Heads
          </button>
          <button className="button" onClick={() => changeView({ mask: [] })}>
            Clear mask
          </button>
          <Menu
            label="More ways to mask"
            className="button pr-1"
            face={
              <>
                More <Icon name="chevron" />
              </>
            }
          >
            <MaskChoices />
          </Menu>
        </span>
        <Switch on={maskBoth} onChange={(on) => changeView({ maskBoth: on })}>
          Mask the clean sentence too
        </Switch>
      </div>
    </section>
  );
}
