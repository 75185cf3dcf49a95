import { type JSX, useEffect, useMemo } from "react";
import { modelKind, useSentence } from "../../../lib/site/stores/sentence/sentence.ts";
import { followTrace, retryTracing, useTracing } from "../../../lib/site/stores/sentence/tracing.ts";
import { TRACE_TITLES } from "../../../lib/tracing/figures/context.ts";
import { harmFigure, spreadFigure } from "../../../lib/tracing/figures/harm.ts";
import { crossAttentionFigure } from "../../../lib/tracing/figures/maps.ts";
import { Panel, Pending } from "../../figure/Panel.tsx";
import { RetryNotice } from "../../shell/Notices.tsx";
import { useHeadRoom } from "../panel-frame.tsx";
import { ForetellingPanel, PartsPanel, PatchPanel } from "./CausePanels.tsx";
import { NoChart } from "./MapStatus.tsx";
import { useSearchChanges, useTrace, useUsualDamage } from "./use-trace.ts";

function Hint({ children }: { children: string }): JSX.Element {
  return <span className="text-xs text-muted">{children}</span>;
}

function HarmPanels(): JSX.Element {
  const { trace, error } = useTrace();
  const usual = useUsualDamage();
  const harm = useMemo(() => trace && harmFigure(trace, error, usual), [trace, error, usual]);
  const searchChanges = useSearchChanges();
  const translates = useSentence(modelKind) === "translate";
  const spread = useMemo(() => trace && spreadFigure(trace, searchChanges), [trace, searchChanges]);
  return (
    <>
      <Panel
        id="damage"
        number={7}
        title={TRACE_TITLES.harm}
        figure={harm}
        controls={<Hint>Damage is how far the model’s word probabilities move.</Hint>}
        placeholder={<NoChart />}
      />
      <Panel
        id="spread"
        number={8}
        title={TRACE_TITLES.spread}
        figure={spread}
        controls={
          <Hint>
            {`${translates ? "This is the greedy translation." : "The model predicts each word after the error, and then what comes next."} A word’s rival is what the error pulls the model toward in its place.`}
          </Hint>
        }
        placeholder={<NoChart />}
      />
    </>
  );
}

const DECODER_FRAME = { rowHeight: 22 };

function DecoderPanel(): JSX.Element {
  const { trace, error } = useTrace();
  const figure = useMemo(
    () => (trace?.model.kind === "translate" && error ? crossAttentionFigure(trace, error) : null),
    [trace, error],
  );
  return (
    <Panel
      id="decoder"
      number={12}
      title={TRACE_TITLES.reading}
      figure={figure}
      frame={DECODER_FRAME}
      placeholder={<NoChart />}
    />
  );
}

const LAYOUT =
  "grid grid-cols-1 gap-x-7 md:grid-cols-[1fr_minmax(min(var(--heads),62%),1fr)] wide:grid-cols-[36fr_minmax(min(var(--heads),50%),32fr)_32fr] [&>section]:pb-3 [&_.reading]:min-h-[2.6em] wide:[&_.no-figure]:h-64 wide:[&>#spread]:col-span-2 wide:[&>#decoder]:col-span-full";

/** The second half of the story: what the error does to the model’s output, and why. */
export function Tracing({ aligned }: { aligned: boolean }): JSX.Element {
  useEffect(followTrace, []);
  const outdated = useTracing((state) => state.outdated);
  const measured = useTracing((state) => state.measured);
  const running = useTracing((state) => state.running);
  const failure = useTracing((state) => state.failure);
  const problem = useSentence((state) => state.problem);
  const hasDecoder = useSentence(modelKind) === "translate";
  // The feed-forward block has a column too.
  const headRoom = useHeadRoom(1);
  return (
    <>
      <RetryNotice failure={failure} retry={retryTracing} />
      <div
        id="tracing"
        style={headRoom}
        aria-busy={!failure && !problem && (!measured || running !== null)}
        className={`mt-3 transition-opacity ${LAYOUT} ${outdated ? "[&_:is(.reading,svg[role=img])]:opacity-40" : ""}`}
      >
        <Pending value={!measured}>
          <HarmPanels />
          <PatchPanel aligned={aligned} />
          <PartsPanel aligned={aligned} />
          <ForetellingPanel />
          {hasDecoder && <DecoderPanel />}
        </Pending>
      </div>
    </>
  );
}
