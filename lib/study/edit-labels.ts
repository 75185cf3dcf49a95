import type { Edit, PairEntry } from "../corpus/entry.ts";
import type { Alignment } from "../text/align.ts";

type Span = Pick<Edit, "noisyWord" | "noisyEnd">;

/** Where each run of missing or extra words lies in the noisy sentence, in order. */
function gapsOf(cleanOf: Alignment["cleanOf"], cleanLength: number): Span[] {
  const gaps: Span[] = [];
  let next = { clean: 0, noisy: 0 };
  [...cleanOf, cleanLength].forEach((clean, noisy) => {
    if (clean === null) return;
    if (clean > next.clean || noisy > next.noisy) gaps.push({ noisyWord: next.noisy, noisyEnd: noisy });
    next = { clean: clean + 1, noisy: noisy + 1 };
  });
  return gaps;
}

/** Our alignment can put a change beside the annotator's, as when a word is doubled. Among equals, the most alike in length. */
function nearestEdit(span: Span, edits: readonly Edit[]): Edit | undefined {
  const length = ({ noisyWord, noisyEnd }: Span): number => noisyEnd - noisyWord;
  const apart = (edit: Edit): number => Math.max(edit.noisyWord - span.noisyEnd, span.noisyWord - edit.noisyEnd);
  const unlike = (edit: Edit): number => Math.abs(length(edit) - length(span));
  return edits.toSorted((a, b) => apart(a) - apart(b) || unlike(a) - unlike(b))[0];
}

/** An accent can be typed in two ways, which name one type. */
export function labelOf({ type }: { type?: string }): string | undefined {
  return type?.normalize("NFC");
}

/** The corpus's own name for each difference's error type, where it has one. */
export function labelsOf(
  { type, edits }: Pick<PairEntry, "type" | "edits">,
  { cleanOf, differences }: Alignment,
  cleanLength: number,
): (string | undefined)[] {
  if (!edits) return differences.map(() => labelOf({ type }));
  const gaps = gapsOf(cleanOf, cleanLength);
  return differences.map(({ kind, noisy }) => {
    const span = kind === "replaced" ? { noisyWord: noisy, noisyEnd: noisy + 1 } : gaps.shift()!;
    return labelOf(nearestEdit(span, edits) ?? {});
  });
}
