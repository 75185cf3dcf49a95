import { type JSX, memo } from "react";
import { tabulate } from "../../lib/base/arrays.ts";
import { percent, quoted, shortened } from "../../lib/base/format.ts";
import type { Heatmap } from "../../lib/figures/figure.ts";
import { formatHead, type GridShape, type Head, isMasked, parseHead } from "../../lib/model/mask.ts";
import { attentionColumn, tokenColumns } from "../../lib/sentence/figures/columns.ts";
import { differenceMap, readAttentionDifference } from "../../lib/sentence/figures/difference.ts";
import { idsOf } from "../../lib/sentence/figures/sentence-compared.ts";
import { headAttentionFigure, headTitle, shownHeads } from "../../lib/sentence/figures/sentence-heads.ts";
import type { Subject } from "../../lib/sentence/figures/sentence.ts";
import { mapPair, variantTitle } from "../../lib/sentence/figures/variants.ts";
import { seenWords, strongestHead } from "../../lib/sentence/readings.ts";
import { useHighlight } from "../../lib/site/stores/sentence/highlight.ts";
import { changeView, useSentence } from "../../lib/site/stores/sentence/sentence.ts";
import { Select } from "../controls/Choices.tsx";
import { FigureMenu } from "../figure/Panel.tsx";
import { Swatch } from "../shell/VariantPicker.tsx";
import { usePair } from "./use-subject.ts";

/** The head under the cursor, else the one shown at the layer under it, else the selected one or that with the highest gain. */
function useShownHead({ analysis, error }: Subject, selected: Head | undefined): Head {
  const { state, head } = useHighlight();
  const atState = state ? shownHeads(error, selected)[state - 1] : null;
  if (head && error.headAttention[head.layer - 1]?.[head.head - 1]) return head;
  if (state && atState) return { layer: state, head: atState };
  return selected ?? strongestHead(error.gain, analysis.mask) ?? { layer: 1, head: 1 };
}

const HeadSelect = memo(function HeadSelect({ layers, heads, value }: GridShape & { value: string }): JSX.Element {
  const options = tabulate(layers * heads, (index) =>
    formatHead({ layer: Math.floor(index / heads) + 1, head: (index % heads) + 1 }),
  );
  return (
    <Select
      label="Head shown"
      value={value}
      options={[["", "Robustness Heads"], ...options.map((option) => [option, option] as const)]}
      onChange={(option) => changeView({ head: parseHead(option) ?? undefined })}
    />
  );
});

interface ShareProps {
  text: string;
  share: string;
  /** Of its colour, in percent. */
  depth: number;
  special: boolean;
  isError: boolean;
}

const Share = memo(function Share({ text, share, depth, special, isError }: ShareProps): JSX.Element {
  return (
    <li title={share} className="grid min-w-7 text-center">
      <bdi
        className={`rounded px-1 leading-5 ${special ? "text-xs italic" : "font-serif text-[15px]"} ${isError ? "font-bold underline decoration-noisy decoration-2 underline-offset-2" : ""}`}
        style={{
          background: `color-mix(in srgb, var(--${special ? "muted" : "attention"}) ${depth}%, transparent)`,
        }}
      >
        {shortened(text, 24)}
      </bdi>
      <span className="text-[11px] text-muted tabular-nums">{percent(Number(share))}</span>
    </li>
  );
});

/** `most` is the share that has the deepest colour. */
function Words({
  subject: { analysis, error },
  layer,
  head,
  most,
}: Head & { subject: Subject; most: number }): JSX.Element {
  const attention = error.headAttention[layer - 1][head - 1];
  const { kind } = analysis.model;
  const [first, ...last] = tokenColumns(kind).map((key) => ({
    text: attentionColumn(key, kind).label,
    share: attention[key],
    special: true,
  }));
  const words = seenWords(analysis, error).map(({ text }, word) => ({
    text,
    share: attention.words[word],
    special: false,
  }));
  const parts = [first, ...words, ...last];
  return (
    <ol className="flex flex-wrap gap-0.5">
      {parts.map(({ text, share, special }, index) => (
        <Share
          key={index}
          {...{ text, special }}
          share={share.toFixed(4)}
          depth={Math.round(45 * Math.min(1, share / most))}
          isError={index === error.word + 1}
        />
      ))}
    </ol>
  );
}

/** One head's attention, laid over the sentence. */
export function AttentionStrip({ subject }: { subject: Subject }): JSX.Element {
  const { analysis, error } = subject;
  const { layers, heads } = analysis.model;
  const wanted = useSentence(({ view }) => view.head);
  const selected = wanted && error.headAttention[wanted.layer - 1]?.[wanted.head - 1] ? wanted : undefined;
  const { layer, head } = useShownHead(subject, selected);
  const pair = usePair();
  const most = Math.max(
    0.2,
    ...(pair ?? [subject]).flatMap((each) => each.error.headAttention[layer - 1][head - 1].words),
  );
  const figureOf = (each: Subject): Heatmap => headAttentionFigure(each, { layer, head });
  const role = (pair ?? [subject]).every((each) => each.error.robustnessHeads[layer - 1] === head)
    ? ", a Robustness Head,"
    : isMasked(analysis.mask, layer, head)
      ? ", which is masked,"
      : "";

  return (
    <section aria-label="Attention over the words" className="grid min-w-0 content-start gap-1.5">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <p className="mr-auto font-serif text-[14.5px]">
          Where layer {layer}, head {head}
          {role} looks from {quoted(analysis.words[error.word].text)}
        </p>
        <HeadSelect {...{ layers, heads }} value={selected ? formatHead(selected) : ""} />
        <FigureMenu
          title={headTitle({ layer, head })}
          make={() =>
            pair ? differenceMap(mapPair(pair, figureOf), idsOf(pair), readAttentionDifference) : figureOf(subject)
          }
        />
      </div>
      {pair ? (
        pair.map((each, side) => (
          <div key={side} className="flex items-baseline gap-2" title={variantTitle(each.analysis.model.id)}>
            <Swatch side={side} />
            <Words subject={each} {...{ layer, head, most }} />
          </div>
        ))
      ) : (
        <Words {...{ subject, layer, head, most }} />
      )}
    </section>
  );
}
