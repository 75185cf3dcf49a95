import { type JSX, type KeyboardEvent, memo, type PointerEvent, useMemo, useRef } from "react";
import { mapValues } from "../../lib/base/arrays.ts";
import { between, type Brush, sharesOf, shifted, stretched, valuesOf } from "../../lib/figures/brush.ts";
import type { Cloud } from "../../lib/figures/cloud.ts";
import { CloudMarks } from "../charts/CloudMarks.tsx";
import { PAGE_PALETTE } from "../charts/palette.ts";
import { useWidth } from "./use-width.ts";

interface Props {
  cloud: Cloud;
  label: string;
  /** In the axes' values. An axis that is left out is taken whole. */
  brush: Partial<Brush>;
  /** `isFinal` is false while a drag goes on. */
  onBrush(brush: Partial<Brush>, isFinal: boolean): void;
}

interface Point {
  x: number;
  y: number;
}

const PLOT_HEIGHT = 300;
/** Of an axis: one press of a key, and the least movement that is a drag. */
const [KEY_STEP, LEAST_DRAG] = [0.05, 0.015];
const FIRST_BRUSH: Brush = { across: [0.25, 0.75], up: [0.25, 0.75] };
const ARROWS: Partial<Record<string, [keyof Brush, number]>> = {
  ArrowLeft: ["across", -KEY_STEP],
  ArrowRight: ["across", KEY_STEP],
  ArrowDown: ["up", -KEY_STEP],
  ArrowUp: ["up", KEY_STEP],
};

const PageMarks = memo(CloudMarks);

function pointOf({ clientX, clientY, currentTarget }: PointerEvent): Point {
  const { left, bottom, width, height } = currentTarget.getBoundingClientRect();
  return { x: (clientX - left) / width, y: (bottom - clientY) / height };
}

/** A scatter on which the pointer or the keys draw a box. */
export function BrushedCloud({ cloud, label, brush, onBrush }: Props): JSX.Element {
  const [ref, width] = useWidth();
  const plot = useMemo(() => ({ x: 32, y: 24, width: width - 40, height: PLOT_HEIGHT }), [width]);
  /** `held` is the box that is being moved, and `latest` what the drag has made so far. */
  const drag = useRef<{ from: Point; held?: Brush; latest?: Brush }>(null);
  const sharesAlong = (axis: keyof Brush): Brush["up"] => (brush[axis] ? sharesOf(brush[axis], cloud[axis]) : [0, 1]);
  const box = (brush.across || brush.up) && { across: sharesAlong("across"), up: sharesAlong("up") };
  const tell = (shares: Brush | undefined, isFinal: boolean): void =>
    onBrush(shares ? mapValues(shares, (range, axis) => valuesOf(range, cloud[axis])) : {}, isFinal);

  function start(event: PointerEvent): void {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    drag.current = { from: pointOf(event), held: event.target === event.currentTarget ? undefined : box };
  }

  function move(event: PointerEvent): void {
    if (!drag.current) return;
    const [{ from, held, latest }, to] = [drag.current, pointOf(event)];
    if (!latest && Math.hypot(to.x - from.x, to.y - from.y) < LEAST_DRAG) return;
    drag.current.latest = held
      ? { across: shifted(held.across, to.x - from.x), up: shifted(held.up, to.y - from.y) }
      : { across: between(from.x, to.x), up: between(from.y, to.y) };
    tell(drag.current.latest, false);
  }

  function end({ type }: PointerEvent): void {
    const { held, latest } = drag.current ?? {};
    const isClickOutside = drag.current && type === "pointerup" && box && !held;
    drag.current = null;
    if (latest || isClickOutside) tell(latest, true);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Escape" && box) return tell(undefined, true);
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (!box) return tell(FIRST_BRUSH, true);
    const [axis, step] = arrow;
    tell({ ...box, [axis]: event.shiftKey ? stretched(box[axis], step, KEY_STEP) : shifted(box[axis], step) }, true);
  }

  const height = plot.y + plot.height + 36;
  return (
    <div ref={ref} className="relative min-w-0 select-none [contain:inline-size]" style={{ height }}>
      {width > 0 && (
        <>
          <svg width={width} height={height} aria-hidden className="tabular-nums">
            <PageMarks cloud={cloud} plot={plot} palette={PAGE_PALETTE} />
          </svg>
          <div
            role="application"
            tabIndex={0}
            aria-label={`${label}. The arrow keys move a box that selects, Shift with them resizes it, and Escape removes it.`}
            className="absolute cursor-crosshair touch-pan-y"
            style={{ left: plot.x, top: plot.y, width: plot.width, height: plot.height }}
            onPointerDown={start}
            onPointerMove={move}
            onPointerUp={end}
            onPointerCancel={end}
            onKeyDown={onKeyDown}
          >
            {box && (
              <div
                className="absolute cursor-move touch-none rounded-xs border border-text bg-text/6"
                style={{
                  left: box.across[0] * plot.width,
                  bottom: box.up[0] * plot.height,
                  width: (box.across[1] - box.across[0]) * plot.width,
                  height: (box.up[1] - box.up[0]) * plot.height,
                }}
              />
            )}
          </div>
        </>
      )}
    </div>
  );
}
