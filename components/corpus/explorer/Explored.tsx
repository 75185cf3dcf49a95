import { type JSX, useEffect } from "react";
import { exploreSubject } from "../../../lib/site/stores/corpus/explorer.ts";
import type { Overlay } from "../../../lib/study/figures/overlay.ts";
import { StudyCharts } from "../StudyCharts.tsx";
import { Explorer } from "./Explorer.tsx";
import { NoRows } from "./NoRows.tsx";
import { SelectionBar } from "./SelectionBar.tsx";
import { useAnswer } from "./use-answer.ts";
import { useExplorable } from "./use-explorable.ts";

/** A study's charts and the sentences behind them, which share one selection. */
export function Explored({ overlay, isOwn }: { overlay: Overlay; isOwn: boolean }): JSX.Element {
  const { studies, group } = overlay;
  const [study] = studies;
  const { published } = study;
  const explorable = useExplorable(study);
  useEffect(() => exploreSubject(explorable && { ...explorable, group, published }), [explorable, group, published]);
  useEffect(() => () => exploreSubject(undefined), []);
  const answer = useAnswer(explorable);
  const fits = answer?.question.group === group && answer.question.published === published;
  return (
    <div>
      <StudyCharts overlay={overlay} selectable={explorable !== undefined} answer={fits ? answer : null} />
      {explorable ? (
        <>
          <Explorer {...{ study, explorable, answer }} />
          <SelectionBar answer={answer} />
        </>
      ) : (
        <NoRows study={study} isOwn={isOwn} />
      )}
    </div>
  );
}
