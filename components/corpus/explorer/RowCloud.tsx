import type { JSX } from "react";
import { changeSelection, useSelection } from "../../../lib/site/stores/corpus/corpus.ts";
import type { RowCloud as Drawn } from "../../../lib/study/rows/explorer/cloud.ts";
import { BrushedCloud } from "../../figure/BrushedCloud.tsx";

export function RowCloud({ cloud }: { cloud: Drawn }): JSX.Element {
  const { title, reading, measure } = cloud;
  const brush = { across: useSelection((view) => view.last), up: useSelection((view) => view[measure]) };
  // The reading stands below, since one that grew a line would move the plot from under the pointer.
  return (
    <section id="cloud" aria-label={title} className="grid max-w-xl grid-cols-1 content-start gap-1.5 ruled">
      <h3 className="heading">{title}</h3>
      <p className="text-xs text-muted">Drag a box over the words, or use the arrow keys and Shift.</p>
      <BrushedCloud
        {...{ cloud, brush }}
        label={title}
        onBrush={({ across, up }, isFinal) => changeSelection({ last: across, [measure]: up }, isFinal ? "push" : null)}
      />
      <p className="reading min-h-19 font-serif text-[14.5px] leading-[1.3]">{reading}</p>
    </section>
  );
}
