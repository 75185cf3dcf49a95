import { type JSX, useState } from "react";
import { bytesOutOf } from "../../lib/base/format.ts";
import type { Progress } from "../../lib/base/progress.ts";
import { advance, type BuildPlace, type BuildStep, NOT_BEGUN } from "../../lib/site/client/build-steps.ts";

/** How far the whole build has come. */
export function useBuildPlace(progress: Progress | undefined): BuildPlace {
  const [last, setLast] = useState<{ progress?: Progress; place: BuildPlace }>({ place: NOT_BEGUN });
  if (!progress || progress === last.progress) return last.place;
  const place = advance(last.place, progress);
  setLast({ progress, place });
  return place;
}

interface Props {
  label: string;
  progress: Progress | undefined;
  /** Nothing is downloaded. */
  isFolder?: boolean;
}

/** The steps of getting a model, the one that is under way, and one bar for them all. */
export function BuildMeter({ label, progress, isFolder }: Props): JSX.Element {
  const place = useBuildPlace(progress);
  const steps: Record<BuildStep, string> = {
    get: isFolder ? "Read" : "Download",
    check: "Check against full precision",
    build: "Build",
  };
  return (
    <div className="grid grid-cols-1 gap-2">
      <ol aria-label="Steps" className="flex justify-between gap-x-3 text-xs text-muted max-sm:flex-col">
        {Object.entries(steps).map(([step, title], index) => (
          <li
            key={step}
            aria-current={step === place.step && "step"}
            className="aria-[current=step]:font-semibold aria-[current=step]:text-text"
          >
            {index + 1}. {title}
          </li>
        ))}
      </ol>
      <progress aria-label={label} value={place.share} className="meter w-full" />
      <p className="flex justify-between gap-4">
        <span role="status">{place.label}…</span>
        <span className="shrink-0 text-muted tabular-nums">
          {progress?.unit === "bytes" && bytesOutOf(progress.done, progress.total)}
        </span>
      </p>
    </div>
  );
}
