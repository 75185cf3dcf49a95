import { counted } from "../base/format.ts";
import { REPAIR_MARGIN } from "../sentence/measures/controls.ts";
import type { RepairResult } from "./study-file.ts";

// What a group's distances allow one to say, on the corpus page and on the command line.

const points = (share: number): string => String(Math.round(100 * share)).replace("-", "−");

/** Which word stands for an error that replaces none. */
export const MEASURED_AT = {
  missing: "At the word after a missing one",
  extra: "At the word after a surplus one",
  moved: "At the moved word",
};

/** Whether the error words close more of their gap than their own controls do. */
export function repairVerdict({ control, paired }: Pick<RepairResult, "control" | "paired">): string {
  if (!control) return "With no control words, this cannot be called a repair: context alone may do as much.";
  const [beyond, interval] = [paired?.beyond.at(-1), paired?.beyondInterval.at(-1)];
  if (beyond == null || !interval) return "Too few are paired with a control to tell a repair from context alone.";
  const margin = `${points(beyond)} ${/^−?1$/.test(points(beyond)) ? "point" : "points"} more of the gap than their controls (95%: ${interval.map(points).join(" to ")})`;
  // Words of like meaning converge as far, and only the corpus says that these are errors.
  if (interval[0] > 0 && beyond >= REPAIR_MARGIN) return `Repaired, if they are errors: they close ${margin}.`;
  if (interval[1] < 0 && beyond <= -REPAIR_MARGIN)
    return `Not repaired: they close ${points(-beyond)} points less of the gap than their controls (95%: ${interval
      .map((end) => points(-end))
      .reverse()
      .join(" to ")}).`;
  return interval[0] <= 0 && interval[1] >= REPAIR_MARGIN
    ? `Too few to tell a repair from context alone: they close ${margin}.`
    : `Context alone does about as much: they close ${margin}.`;
}

/** Pooling sums over words, so "a" for "the" beside "the" for "a" leaves the two sums alike. Null if it is not so. */
export function cancellingNote({ distance: { published, meanWord } }: Pick<RepairResult, "distance">): string | null {
  const [first, last] = [published[0], published.at(-1)];
  const rises = first != null && last != null && last > first;
  return rises && meanWord.at(-1)! < meanWord[0]
    ? "The pooled distance rises though single words’ falls, since opposite errors (x for y, y for x) cancel in it."
    : null;
}

export function unknownWordsNote(count: number): string {
  return `Left out ${counted(count, "error word")}: the model cannot spell them or their clean words, and reads <unk> there.`;
}
