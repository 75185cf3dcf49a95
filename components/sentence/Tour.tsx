import { type JSX, useEffect, useRef } from "react";
import { maskRobustnessHeads } from "../../lib/site/stores/sentence/actions.ts";
import { changeView, useSentence } from "../../lib/site/stores/sentence/sentence.ts";
import { endTour, goToStop, startTour, useTour } from "../../lib/site/stores/sentence/tour.ts";
import { STOPS } from "./tour-stops.ts";

/** Room for the outline around a part. */
const MARGIN = 12;

/** Shows all of a part above the card. If it is too tall for that, its chart comes before its heading and reading. */
function bringIntoView(part: HTMLElement, card: HTMLElement): void {
  // So that the page can scroll far enough for its last part.
  document.body.style.paddingBottom = `${card.offsetHeight}px`;
  const { top, bottom } = part.getBoundingClientRect();
  const chartTop = part.querySelector("svg[role=img]")?.getBoundingClientRect().top ?? top;
  const hidden = bottom + MARGIN - card.getBoundingClientRect().top;
  scrollBy(0, Math.min(chartTop - MARGIN, Math.max(hidden, Math.min(0, top - MARGIN))));
}

function end(): void {
  endTour();
  document.getElementById("tour")!.focus();
}

function Card({ index }: { index: number }): JSX.Element {
  const stop = STOPS[index];
  const text = useSentence(stop.text);
  const card = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const part = document.getElementById(stop.part)!;
    part.classList.add("toured");
    // The example's analysis comes later, and moves the parts.
    const observer = new ResizeObserver(() => card.current && bringIntoView(part, card.current));
    for (const element of [part, document.getElementById("sentence")!, card.current!]) observer.observe(element);
    if (stop.mask === "none") changeView({ mask: [], ...(stop.translate && { translate: true }) }, "replace");
    if (stop.mask === "robustness") void maskRobustnessHeads(() => useTour.getState().tour?.stop === index);
    return () => {
      observer.disconnect();
      part.classList.remove("toured");
      document.body.style.paddingBottom = "";
    };
  }, [stop, index]);

  useEffect(() => {
    // The first Escape is for a menu, if one is open.
    const onKey = ({ key }: KeyboardEvent): void =>
      void (key === "Escape" && !document.querySelector(":popover-open, dialog[open]") && end());
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  const isLast = index === STOPS.length - 1;
  return (
    <div
      ref={card}
      role="dialog"
      aria-label="Tour"
      className="card fixed inset-x-0 bottom-0 z-20 mx-auto flex max-w-3xl flex-wrap items-end justify-end gap-x-5 gap-y-2 p-3 max-sm:rounded-b-none sm:inset-x-3 sm:bottom-3 sm:p-4"
    >
      <p aria-live="polite" className="grow basis-80 font-serif text-[15px] leading-snug sm:text-base">
        {text}
      </p>
      <div className="flex items-center gap-1.5">
        <span className="mr-1 text-xs text-muted tabular-nums">
          {index + 1} of {STOPS.length}
        </span>
        {!isLast && (
          <button className="button" onClick={end}>
            End tour
          </button>
        )}
        <button className="button" disabled={index === 0} onClick={() => goToStop(index - 1)}>
          Back
        </button>
        <button autoFocus className="button button-primary" onClick={isLast ? end : () => goToStop(index + 1)}>
          {isLast ? "Done" : "Next"}
        </button>
      </div>
    </div>
  );
}

/** Walks through the page on an example, and then gives the user's own analysis back. */
export function Tour(): JSX.Element {
  const index = useTour(({ tour }) => tour?.stop);
  const ready = useSentence(({ resolved }) => resolved !== null && !resolved.absent);
  return (
    <>
      <button id="tour" className="button" disabled={!ready} onClick={startTour}>
        Tour
      </button>
      {index !== undefined && <Card index={index} />}
    </>
  );
}
