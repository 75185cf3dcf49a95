import { type JSX, useEffect, useState } from "react";
import { type Example, EXAMPLES } from "../../lib/state/examples.ts";
import { maskRobustnessHeads } from "../../lib/state/sentence-actions.ts";
import { changeView, useSentence } from "../../lib/state/sentence.ts";
import type { SentenceView } from "../../lib/state/sentence-link.ts";

interface Stop {
  /** The id of the part of the page that it is about. */
  part: string;
  text: string;
  arrive?: () => void;
}

const clearMask = (): void => changeView({ mask: [] }, "replace");

const STOPS: Stop[] = [
  {
    part: "sentence",
    text: "The model reads two sentences that differ in one word. All that follows compares the wrong word with the right one, as both pass through the encoder’s layers.",
  },
  {
    part: "probe",
    text: "A probe is a small classifier that looks for errors in a layer’s output. Read down the wrong word’s column: the deeper the colour, the surer the probe is. The first column is the right word, for comparison.",
  },
  {
    part: "distance",
    text: "This is how unlike the two words are to the model, from 0 to 1. Where the curve runs left, the encoder is turning the wrong word into the right one.",
  },
  {
    part: "heads",
    text: "Each cell is an attention head, coloured by how much further from the right word we end up without it. A dot marks each layer’s strongest: its Robustness Head.",
  },
  {
    part: "attention",
    text: "These are the kinds of word that those heads read while they work on the error.",
    arrive: clearMask,
  },
  {
    part: "distance",
    text: "Now the Robustness Heads are switched off. The dashed curve is the model as it was, and the column beside it is the difference. Try other heads, and sentences of your own.",
    arrive: maskRobustnessHeads,
  },
];

/** The lost plural. In the opening example the probe flags the clean word too, which is no way to meet a probe. */
const exampleFor = (source: string): Example => EXAMPLES[source][1];

/** Walks through the page on an example, and then gives the user's own analysis back. */
export function Tour(): JSX.Element {
  const [tour, setTour] = useState<{ index: number; before: SentenceView } | null>(null);
  const source = useSentence(({ resolved }) => resolved?.setup.source);
  const stop = tour && STOPS[tour.index];

  useEffect(() => {
    const part = stop && document.getElementById(stop.part);
    part?.classList.add("toured");
    part?.scrollIntoView({ block: "start" });
    stop?.arrive?.();
    return () => part?.classList.remove("toured");
  }, [stop]);

  function start(): void {
    const { clean, noisy } = exampleFor(source!);
    setTour({ index: 0, before: tour?.before ?? useSentence.getState().view });
    changeView({
      clean,
      noisy,
      mask: [],
      maskBoth: false,
      probe: undefined,
      measure: "gain",
      head: undefined,
      attention: "tags",
      corpusMean: false,
    });
  }

  function end(): void {
    const { view } = useSentence.getState();
    const { clean, noisy } = exampleFor(source!);
    // A sentence that the user typed on the way stays.
    if (view.clean === clean && view.noisy === noisy) changeView(tour!.before);
    setTour(null);
    document.getElementById("tour")!.focus();
  }

  useEffect(() => {
    const onKey = ({ key }: KeyboardEvent): void => void (tour && key === "Escape" && end());
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  const isLast = tour?.index === STOPS.length - 1;
  return (
    <>
      <button id="tour" className="button" disabled={!source} onClick={start}>
        Tour
      </button>
      {tour && (
        <div
          role="dialog"
          aria-label="Tour"

          className="card fixed inset-x-3 bottom-3 z-20 mx-auto flex max-w-3xl flex-wrap items-end justify-end gap-x-5 gap-y-2 p-4"
        >
          <p aria-live="polite" className="grow basis-80 font-serif text-base leading-snug">
            {stop!.text}
          </p>
          <div className="flex items-center gap-1.5">
            <span className="mr-1 text-xs text-muted tabular-nums">
              {tour.index + 1} of {STOPS.length}
            </span>
            {!isLast && (
              <button className="button" onClick={end}>
                End tour
              </button>
            )}
            <button
              className="button"
              disabled={tour.index === 0}
              onClick={() => setTour({ ...tour, index: tour.index - 1 })}
            >
              Back
            </button>
            <button
              autoFocus
              className="button button-primary"
              onClick={isLast ? end : () => setTour({ ...tour, index: tour.index + 1 })}
            >
              {isLast ? "Done" : "Next"}
            </button>
          </div>
        </div>
      )}
    </>
  );
}
