import { interpolate, minIndex } from "d3";
import {
  type CSSProperties,
  type JSX,
  type KeyboardEvent,
  memo,
  type MouseEvent,
  type PointerEvent,
  useRef,
  useState,
} from "react";
import { tabulate } from "../../lib/base/arrays.ts";
import type { Figure } from "../../lib/figures/figure.ts";
import { captioned, describe } from "../../lib/figures/values.ts";
import type { Head } from "../../lib/model/mask.ts";
import { useHighlight } from "../../lib/site/stores/sentence/highlight.ts";
import type { Box, Geometry } from "../charts/geometry.ts";
import { Tooltip } from "./Tooltip.tsx";

export interface Place {
  step: number;
  column: number;
}

/** Makes each cell of a map, or each step of a line chart, a toggle button. */
export interface Toggles {
  label(place: Place): string;
  /** The head whose attention shows while the cursor is there. */
  headAt?(place: Place): Head;
  isPressed(place: Place): boolean;
  /** The keys still stop there, for its values. */
  isDisabled?(place: Place): boolean;
  /** `shift` is whether that key was held. */
  press(place: Place, shift: boolean): void;
}

interface Props {
  figure: Figure;
  geometry: Geometry;
  toggles?: Toggles;
  onSeries?(index: number): void;
}

const boxStyle = ({ x, y, width, height }: Box): CSSProperties => ({
  position: "absolute",
  left: x,
  top: y,
  width,
  height,
});
/** How far Page Up and Page Down go. */
const PAGE_STEPS = 5;
const clamp = (index: number, length: number): number => Math.max(0, Math.min(length - 1, index));

/** The band that all charts show at the same state. */
export function StateHighlight({ figure, geometry }: Props): JSX.Element | null {
  const state = useHighlight((highlight) => highlight.state);
  const step = figure.steps.findIndex((candidate) => candidate.state === state);
  if (step < 0 || (figure.kind === "heatmap" && figure.scatter)) return null;
  const box = geometry.place(step, 0);
  return (
    <div
      className="pointer-events-none rounded-sm bg-text/8"
      style={boxStyle(geometry.across ? box : { ...box, x: 0, width: geometry.width })}
    />
  );
}

/** The grid around it takes its events, so that it is redrawn only when its own state changes. */
const CellButton = memo(function CellButton(props: {
  label: string;
  pressed: boolean;
  disabled?: boolean;
  focusable: boolean;
}): JSX.Element {
  return (
    <button
      aria-label={props.label}
      aria-pressed={props.pressed}
      aria-disabled={props.disabled || undefined}
      tabIndex={props.focusable ? 0 : -1}
    />
  );
});

/** Lies over a drawing, and gives exact values for the place under the pointer or reached by the arrow keys. */
export function Cursor({ figure, geometry, toggles, onSeries }: Props): JSX.Element {
  const { plot, columns } = geometry;
  const steps = figure.steps.length;
  const [{ shown, ...wanted }, setCursor] = useState({ step: 0, column: 0, shown: false });
  const at = { step: clamp(wanted.step, steps), column: clamp(wanted.column, columns) };
  const area = useRef<HTMLDivElement>(null);
  const outline = useRef<HTMLDivElement>(null);
  const inPlot = (place: Place): CSSProperties => {
    const box = geometry.place(place.step, place.column);
    return boxStyle({ ...box, x: box.x - plot.x, y: box.y - plot.y });
  };

  const buttons = (): HTMLElement[] => [...area.current!.querySelectorAll("button")];

  function placeOf(button: EventTarget): Place {
    const index = buttons().indexOf(button as HTMLElement);
    return { step: Math.floor(index / columns), column: index % columns };
  }

  function moveTo(toStep: number, toColumn: number): Place {
    const [step, column] = [clamp(toStep, steps), clamp(toColumn, columns)];
    if (shown && step === at.step && column === at.column) return at;
    const state = figure.steps[step].state ?? null;
    setCursor({ step, column, shown: true });
    useHighlight.setState({ state, head: toggles?.headAt?.({ step, column }) ?? null });
    return { step, column };
  }

  function leave(): void {
    setCursor({ ...at, shown: false });
    useHighlight.setState({ state: null, head: null });
  }

  function point({ clientX, clientY, currentTarget }: PointerEvent): void {
    const { left, top } = currentTarget.getBoundingClientRect();
    const found = geometry.locate?.(plot.x + clientX - left, plot.y + clientY - top);
    if (found) return void moveTo(found.step, found.column);
    const [x, y] = [(clientX - left) / plot.width, (clientY - top) / plot.height];
    moveTo(Math.floor(y * steps), Math.floor(x * columns));
  }

  function pickSeries({ clientY, currentTarget }: MouseEvent): void {
    if (figure.kind !== "lines") return;
    const value = interpolate(...figure.domain)((currentTarget.getBoundingClientRect().bottom - clientY) / plot.height);
    onSeries!(minIndex(figure.series, ({ values }) => Math.abs((values[at.step] ?? Infinity) - value)));
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Escape") return leave();
    const moves = {
      ArrowUp: [0, -1],
      ArrowDown: [0, 1],
      ArrowLeft: [-1, 0],
      ArrowRight: [1, 0],
      PageUp: [0, -PAGE_STEPS],
      PageDown: [0, PAGE_STEPS],
      Home: [-1e3, 0],
      End: [1e3, 0],
    };
    if (!(event.key in moves) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [right, down] = moves[event.key as keyof typeof moves];
    const { step, column } = moveTo(at.step + down + (columns === 1 ? right : 0), at.column + right);
    if (toggles) buttons()[step * columns + column].focus();
    else requestAnimationFrame(() => outline.current?.scrollIntoView({ block: "nearest", inline: "nearest" }));
  }

  return (
    <div
      ref={area}
      style={boxStyle(plot)}
      role={toggles ? "group" : "application"}
      aria-label={`${captioned(figure, figure.title)} The arrow keys move between values.`}
      tabIndex={toggles ? undefined : 0}
      onPointerMove={point}
      onPointerDown={point}
      onPointerLeave={({ pointerType }) => pointerType === "mouse" && leave()}
      onFocus={({ target }) => !toggles && target.matches(":focus-visible") && moveTo(at.step, at.column)}
      onBlur={({ relatedTarget, currentTarget }) => !currentTarget.contains(relatedTarget) && leave()}
      onKeyDown={onKeyDown}
      onClick={onSeries && pickSeries}
      className={onSeries && "cursor-pointer"}
    >
      {toggles && (
        <div
          className="grid size-full auto-rows-fr"
          style={{
            gridTemplateColumns: geometry.across
              ? tabulate(steps, (step) => `${geometry.place(step, 0).width}px`).join(" ")
              : `repeat(${columns}, 1fr)`,
          }}
          onFocus={({ target }) => moveTo(placeOf(target).step, placeOf(target).column)}
          onClick={({ target, currentTarget, shiftKey }) =>
            target !== currentTarget &&
            !toggles.isDisabled?.(placeOf(target)) &&
            toggles.press(placeOf(target), shiftKey)
          }
        >
          {figure.steps.flatMap((_, step) =>
            tabulate(columns, (column) => (
              <CellButton
                key={step * columns + column}
                label={toggles.label({ step, column })}
                pressed={toggles.isPressed({ step, column })}
                disabled={toggles.isDisabled?.({ step, column })}
                focusable={step === at.step && column === at.column}
              />
            )),
          )}
        </div>
      )}
      <div
        ref={outline}
        style={inPlot(at)}
        className={`pointer-events-none rounded-sm ${shown && columns > 1 ? "ring-[1.5px] ring-text" : ""}`}
      />
      <div aria-live="polite">{shown && <Tooltip anchor={outline} {...describe(figure, at.step, at.column)} />}</div>
    </div>
  );
}
