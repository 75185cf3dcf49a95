"use client";

import { type JSX, useEffect } from "react";
import { refresh, useSentence } from "../../lib/site/stores/sentence/sentence.ts";
import { DistancePanel, ProbePanel } from "../sentence/CurvePanels.tsx";
import { Editor } from "../sentence/Editor.tsx";
import { Failure } from "../sentence/Failure.tsx";
import { AttentionPanel, HeadPanel } from "../sentence/MapPanels.tsx";
import { MaskBar } from "../sentence/MaskBar.tsx";
import { Status } from "../sentence/Status.tsx";

/** The sentence that every figure of the method page follows. */
export function LiveExample(): JSX.Element {
  useEffect(() => void refresh(), []);
  const problem = useSentence((state) => state.problem);
  return (
    <div className="mx-auto my-2 grid w-full max-w-[42rem] gap-2 rounded-lg border border-rule p-4">
      <Failure />
      <Editor />
      {problem ? <p className="text-sm text-noisy">{problem}</p> : <Status />}
    </div>
  );
}

const PANELS = { probe: ProbePanel, distance: DistancePanel, heads: HeadPanel, attention: AttentionPanel };

export function LiveFigure({ of }: { of: keyof typeof PANELS }): JSX.Element {
  const LivePanel = PANELS[of];
  return (
    <div className="mx-auto my-3 grid w-full max-w-[34rem] grid-cols-1 gap-y-1.5">
      <LivePanel />
      {of === "heads" && <MaskBar />}
    </div>
  );
}
