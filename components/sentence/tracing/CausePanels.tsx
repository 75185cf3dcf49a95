import { type JSX, useMemo } from "react";
import { statePhrase } from "../../../lib/base/format.ts";
import { isMasked, type Part, partsOf } from "../../../lib/model/mask.ts";
import { distanceName } from "../../../lib/sentence/figures/axes.ts";
import { atReadWord } from "../../../lib/sentence/readings.ts";
import { toggleMask, togglePatch } from "../../../lib/site/stores/sentence/actions.ts";
import { changeView, useSentence } from "../../../lib/site/stores/sentence/sentence.ts";
import { useTracing } from "../../../lib/site/stores/sentence/tracing.ts";
import { useTranslations } from "../../../lib/site/stores/sentence/translations.ts";
import { TRACE_TITLES } from "../../../lib/tracing/figures/context.ts";
import { foretellingFigure, partsFigure, patchFigure } from "../../../lib/tracing/figures/maps.ts";
import { isApplied, partName, type Patch } from "../../../lib/tracing/patch.ts";
import { patchedReading, whyNoShares } from "../../../lib/tracing/readings/maps.ts";
import { gridOf, type PartialTrace, type TraceMap } from "../../../lib/tracing/trace.ts";
import { type Frame, isDeep, rowHeightFor, touchRowHeightFor } from "../../charts/geometry.ts";
import { Segmented } from "../../controls/Choices.tsx";
import type { Place, Toggles } from "../../figure/Cursor.tsx";
import { Panel } from "../../figure/Panel.tsx";
import { useSubject } from "../use-subject.ts";
import { MapProgress, NoChart } from "./MapStatus.tsx";
import { useTrace } from "./use-trace.ts";

const LABEL_ROOM = 60;

/** As in the first half, a layer is at one height in both maps. */
function frameOf(trace: PartialTrace | null, aligned: boolean, firstState: 0 | 1): Omit<Frame, "width"> {
  const layers = trace?.model.layers ?? 0;
  const rowHeight = (aligned ? rowHeightFor : touchRowHeightFor)(layers);
  // Its rows are as low as can be hit, so its columns must not be narrow too.
  return { rowHeight, wideColumns: isDeep(layers), top: aligned ? LABEL_ROOM + firstState * rowHeight : undefined };
}

function canDraw(trace: PartialTrace | null, map: TraceMap): trace is PartialTrace {
  return trace !== null && !whyNoShares(trace) && gridOf(trace, map) !== null;
}

/** An outdated map may be of other words. */
function applyPatch(patch: Patch): void {
  if (!useTracing.getState().outdated) togglePatch(patch);
}

/** The result of a click: the translation, whose table may be out of sight, or else the damage that is left. */
function Patched({ trace, hint }: { trace: PartialTrace; hint: string | false }): JSX.Element | false {
  const row = useTranslations(({ rows }) => rows.find(({ name }) => name === "patched"));
  const patch = useSentence(({ view }) => view.patch);
  if (hint) return <span className="text-xs leading-7 text-muted">{hint}</span>;
  return (
    <span role="status" className="line-clamp-3 min-h-7 content-center font-serif text-[14.5px] leading-tight">
      <span className="mr-1.5 font-sans text-xs font-semibold text-clean">Patched</span>
      {(trace.model.kind === "causal" ? patchedReading(trace, patch!) : row?.translation?.text) ?? "…"}
    </span>
  );
}

export function PatchPanel({ aligned }: { aligned: boolean }): JSX.Element {
  const { trace, error } = useTrace();
  const patch = useSentence(({ view }) => view.patch);
  const figure = useMemo(
    () => (canDraw(trace, "words") ? patchFigure(trace, error, patch) : null),
    [trace, error, patch],
  );
  const toggles: Toggles = {
    label: ({ step, column }) => `Patch word ${column + 1}, ${trace!.words[column].text}, at ${statePhrase(step)}`,
    isPressed: ({ step, column }) => isApplied({ state: step, word: column }, patch),
    press: ({ step, column }) => applyPatch({ state: step, word: column }),
  };
  return (
    <Panel
      {...{
        id: "patching",
        number: 9,
        figure,
        toggles,
        title: TRACE_TITLES.patching,
        frame: frameOf(trace, aligned, 0),
      }}
      placeholder={<NoChart map="words" />}
      controls={
        <>
          <MapProgress map="words" />
          {figure && (
            <Patched
              trace={trace!}
              hint={
                !(patch && "word" in patch) &&
                `Click a cell to give that word its clean state${trace!.model.kind === "causal" ? "" : ", and translate"}.`
              }
            />
          )}
        </>
      }
    />
  );
}

const GRID_OPTIONS = [
  ["knockouts", "knock out"],
  ["parts", "patch"],
] as const;

export function PartsPanel({ aligned }: { aligned: boolean }): JSX.Element {
  const { trace } = useTrace();
  const grid = useSentence(({ view }) => view.grid);
  const patch = useSentence(({ view }) => view.patch);
  const mask = useSentence(({ view }) => view.mask);
  const figure = useMemo(() => (canDraw(trace, grid) ? partsFigure(trace, grid, patch) : null), [trace, grid, patch]);
  const partAt = ({ step, column }: Place): Part => partsOf(step + 1, trace!.model.heads)[column];
  const toggles: Toggles = {
    label: (place) => `${grid === "parts" ? "Patch" : "Mask"} ${partName(partAt(place))}`,
    isPressed: (place) =>
      grid === "parts" ? isApplied(partAt(place), patch) : isMasked(mask, place.step + 1, partAt(place).head),
    press: (place) => (grid === "parts" ? applyPatch : toggleMask)(partAt(place)),
  };
  return (
    <Panel
      {...{
        id: "protection",
        number: 10,
        figure,
        toggles,
        title: TRACE_TITLES[grid],
        frame: frameOf(trace, aligned, 1),
      }}
      placeholder={<NoChart map={grid} />}
      controls={
        <>
          <Segmented
            label="What is done to each head"
            value={grid}
            options={GRID_OPTIONS}
            onChange={(option) => changeView({ grid: option })}
          />
          <MapProgress map={grid} />
          {figure && patch && !("word" in patch) && <Patched trace={trace!} hint={false} />}
        </>
      }
    />
  );
}

export function ForetellingPanel(): JSX.Element {
  const { trace } = useTrace();
  const subject = useSubject();
  const outdated = useTracing((state) => state.outdated);
  const grid = useSentence(({ view }) => view.grid);
  const figure = useMemo(() => {
    // The gains come sooner than the trace, and may be of another model's heads.
    const fits = subject && subject.analysis.model.id === trace?.model.id;
    if (!fits || outdated || !canDraw(trace, "knockouts")) return null;
    const { analysis, error } = subject;
    const drawn = foretellingFigure(trace, error.gain, distanceName(analysis));
    return { ...drawn, reading: atReadWord(analysis, error, drawn.reading) };
  }, [trace, subject, outdated]);
  const waitsForChoice = grid === "parts" && trace && !whyNoShares(trace);
  return (
    <Panel
      {...{ id: "foretelling", number: 11, figure, title: TRACE_TITLES.foretelling }}
      placeholder={
        waitsForChoice ? (
          <p>This needs the knock-outs. Choose “knock out” to compute them.</p>
        ) : (
          <NoChart map="knockouts" />
        )
      }
    />
  );
}
