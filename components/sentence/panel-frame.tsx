import type { CSSProperties, JSX } from "react";
import { useSentence } from "../../lib/site/stores/sentence/sentence.ts";
import { type Frame, headGridWidth, isDeep, READING_ROW, rowHeightFor, touchRowHeightFor } from "../charts/geometry.ts";

export interface PanelProps {
  /** Left out, the panel stands alone: it has no number, and lines up with no other. */
  number?: number;
  /** Whether the four panels stand in one row. */
  aligned?: boolean;
}

/** Lower rows let both halves of a comparison show at once, but only with so few layers. */
const MOST_LOW_LAYERS = 8;

/** Side by side, a layer is at one height in every chart. Heads start a row lower, since the embedding has none. */
export function useFrame(aligned: boolean | undefined, firstState: 0 | 1, hasButtons = false): Omit<Frame, "width"> {
  const layers = useSentence(({ analysis }) => analysis?.model.layers ?? 0);
  // A comparison has two rows of charts. Of its labels, only words need the usual room.
  const isLow = useSentence(({ compared }) => compared !== null);
  const labelRoom = useSentence(({ view }) => (isLow && view.attention === "tags" ? 38 : 64));
  // On a phone the head grid's cells are what a finger must hit. The other charts stand above and below it.
  if (aligned === false && hasButtons) return { rowHeight: touchRowHeightFor(layers) };
  if (aligned === false && isDeep(layers)) return { rowHeight: READING_ROW };
  const rowHeight = isLow && layers <= MOST_LOW_LAYERS ? 21 : rowHeightFor(layers);
  return { rowHeight, top: aligned ? labelRoom + firstState * rowHeight : undefined };
}

/** Sets `--heads`, the width that a layout must keep for a grid of the model's heads and `more` columns. */
export function useHeadRoom(more = 0): CSSProperties {
  const heads = useSentence(({ analysis }) => analysis?.model.heads ?? 0);
  return { "--heads": `${headGridWidth(heads + more)}px` } as CSSProperties;
}

export function Waiting(): JSX.Element {
  const text = useSentence(({ analysis, problem, failure }) =>
    failure
      ? "The model is not running."
      : problem
        ? "Nothing to measure yet."
        : analysis
          ? "This needs an error to follow."
          : "The model is on its way…",
  );
  return <p>{text}</p>;
}
