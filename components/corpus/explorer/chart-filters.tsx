import type { JSX } from "react";
import type { Figure, Heatmap, LineChart } from "../../../lib/figures/figure.ts";
import { tagColumn } from "../../../lib/sentence/figures/columns.ts";
import { changeSelection, useSelection } from "../../../lib/site/stores/corpus/corpus.ts";
import { attentionColumns } from "../../../lib/study/figures/maps.ts";
import type { Followed } from "../../../lib/study/rows/explorer/figures.ts";
import type { StudyResult } from "../../../lib/study/study-file.ts";
import type { Place, Toggles } from "../../figure/Cursor.tsx";

// What lets a study's charts set a filter. Each hook gives props for a `Panel`.

interface MapProps {
  figure: Heatmap;
  toggles: Toggles;
}

/** `choose` gets the cell that was pressed, or nothing if it was the chosen one. */
function choosing(
  figure: Heatmap,
  chosen: Place | undefined,
  label: Toggles["label"],
  choose: (place?: Place) => void,
): MapProps {
  const isPressed = ({ step, column }: Place): boolean => step === chosen?.step && column === chosen.column;
  const cells = figure.cells.map((row, step) =>
    row.map((cell, column) =>
      cell && isPressed({ step, column }) ? { ...cell, marks: [...(cell.marks ?? []), "filter" as const] } : cell,
    ),
  );
  return {
    figure: chosen ? { ...figure, cells } : figure,
    toggles: { label, isPressed, press: (place) => choose(isPressed(place) ? undefined : place) },
  };
}

export function useHeadFilter(figure: Heatmap): MapProps {
  const head = useSelection((view) => view.head);
  return choosing(
    figure,
    head && { step: head.layer - 1, column: head.head - 1 },
    ({ step, column }) => `Layer ${step + 1}, head ${column + 1}`,
    (place) => changeSelection({ head: place && { layer: place.step + 1, head: place.column + 1 } }),
  );
}

export function useAttentionFilter(figure: Heatmap, result: StudyResult): MapProps {
  const attention = useSelection((view) => view.attention);
  const columns = attentionColumns(result);
  return choosing(
    figure,
    attention && { step: attention.layer - 1, column: columns.indexOf(attention.column) },
    ({ step, column }) => `Layer ${step + 1}, ${tagColumn(columns[column]).name}`,
    (place) => changeSelection({ attention: place && { layer: place.step + 1, column: columns[place.column] } }),
  );
}

/** `names` are those of the figure's series. */
export function useReplacementFilter(
  figure: LineChart | null,
  names: string[],
): { figure: LineChart | null; controls: JSX.Element; onSeries(index: number): void } {
  const chosen = useSelection((view) => view.replacement);
  const onSeries = (index: number): void =>
    changeSelection({ replacement: names[index] === chosen ? undefined : names[index] });
  const series = figure?.series.map((one, index) =>
    names[index] === chosen ? one : { ...one, dash: "dashed" as const, unshaded: true },
  );
  return {
    figure: figure && chosen && names.includes(chosen) ? { ...figure, series: series! } : figure,
    onSeries,
    controls: (
      <div
        role="group"
        aria-label="Replacements"
        className="flex flex-wrap rounded-md bg-panel p-0.5 text-xs empty:hidden"
      >
        {names.map((name, index) => (
          <button
            key={name}
            aria-pressed={name === chosen}
            onClick={() => onSeries(index)}
            className="touch-target rounded px-2 py-1 text-muted hover:text-text aria-pressed:bg-paper aria-pressed:text-text aria-pressed:shadow-[0_0_0_1px_var(--noisy)]"
          >
            {name}
          </button>
        ))}
      </div>
    ),
  };
}

/** Says whether a chart follows the selection, or else gives `hint`. It always takes a line, so the chart stays put. */
export function FollowNote({ followed, hint }: { followed?: Followed<Figure>; hint?: string }): JSX.Element {
  const follows = followed !== undefined && "figure" in followed;
  return (
    <p className={`mb-1 min-h-4 text-xs ${follows ? "font-medium text-noisy" : "text-muted"}`}>
      {followed?.note ?? hint}
    </p>
  );
}
