import type { JSX } from "react";
import { passedFigure } from "../../lib/study/figures/minimal-pairs.ts";
import { studyName } from "../../lib/study/figures/names.ts";
import type { Study } from "../../lib/study/study-file.ts";
import { Panel } from "../figure/Panel.tsx";

/** The minimal pairs that each ticked study of a causal model passed, whichever error type is chosen. */
export function Passed({ studies }: { studies: readonly Study[] }): JSX.Element[] {
  return studies
    .filter(({ minimalPairs }) => minimalPairs)
    .map((study, index) => (
      <div key={index} className="grid min-w-0 grid-cols-1 content-start pb-6">
        <Panel
          id={index === 0 ? "passed" : undefined}
          figure={passedFigure(study)}
          controls={<p className="text-xs text-muted [overflow-wrap:anywhere]">{studyName(study)}.</p>}
        />
      </div>
    ));
}
