import type { Progress } from "../../base/progress.ts";

// A build reports many stages, each from 0, and cannot know how many are to come. Here they make one bar of three steps.

export type BuildStep = "get" | "check" | "build";

export interface BuildPlace {
  step: BuildStep;
  /** What is going on, for a newcomer. */
  label: string;
  /** Of the whole build. It never falls. */
  share: number;
  /** The stage that was last recognised, and the share that it began at. */
  begun?: { stage: string; share: number };
}

interface Stage extends Pick<BuildPlace, "step" | "label"> {
  name: RegExp;
  /** Its part of the bar. */
  span: [number, number];
  /** It may come any number of times, so each takes half of what is left of its part. */
  repeats?: boolean;
}

const STAGES: Stage[] = [
  { name: /^Downloading/, step: "get", label: "Downloading", span: [0, 0.3] },
  { name: /^Reading/, step: "get", label: "Reading the files", span: [0, 0.35] },
  { name: /^Checking/, step: "get", label: "Making sure that it came whole", span: [0.3, 0.35], repeats: true },
  { name: /^Measuring at full/, step: "check", label: "Running test sentences at full precision", span: [0.35, 0.43] },
  { name: /^Measuring at 8/, step: "check", label: "Running them with smaller, 8-bit weights", span: [0.43, 0.5] },
  { name: /^Finding/, step: "check", label: "Finding the weights that need full precision", span: [0.5, 0.65] },
  {
    name: /^Measuring again/,
    step: "check",
    label: "Checking with those kept exact",
    span: [0.65, 0.8],
    repeats: true,
  },
  { name: /^Building .* pack/, step: "build", label: "Writing the layers", span: [0.8, 0.92] },
  { name: /^Building .* output/, step: "build", label: "Writing the part that predicts words", span: [0.92, 1] },
  { name: /^Building .* decoder/, step: "build", label: "Writing the part that translates", span: [0.92, 1] },
];

export const NOT_BEGUN: BuildPlace = { step: "get", label: "Preparing", share: 0 };

/** Any other stage is a wait, as for the hub or another tab. It is named as it is, and moves nothing. */
export function advance(before: BuildPlace, { stage, done, total }: Progress): BuildPlace {
  const known = STAGES.find(({ name }) => name.test(stage));
  if (!known) return { ...before, label: stage };
  const { step, label, span, repeats } = known;
  const begun = before.begun?.stage === stage ? before.begun : { stage, share: before.share };
  const start = repeats ? Math.max(span[0], begun.share) : span[0];
  const width = (span[1] - start) / (repeats ? 2 : 1);
  return { step, label, begun, share: Math.max(before.share, start + (width * done) / (total || 1)) };
}
