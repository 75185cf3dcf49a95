import type { NormalizerStep } from "./definition.ts";
import { compile } from "./patterns.ts";
import { join, prepend, rewritten, type Spanned, splitAt } from "../spanned.ts";

export type Normalizer = (text: Spanned) => Spanned;

/** Normalises each character with those that combine with it, such as its accents or the rest of a Hangul syllable. */
function normalizeUnicode(form: string, whole: Spanned): Spanned {
  if (whole.text.normalize(form) === whole.text) return whole;
  const clusters: Spanned[] = [];
  for (const next of splitAt(/.\p{M}*/gsu, whole)) {
    const last = clusters.at(-1)?.text ?? "";
    const combines = (last + next.text).normalize(form) !== last.normalize(form) + next.text.normalize(form);
    clusters.push(combines ? join([clusters.pop()!, next]) : next);
  }
  return join(
    clusters.map((cluster) => {
      const normal = cluster.text.normalize(form);
      return normal === cluster.text ? cluster : rewritten(cluster, normal);
    }),
  );
}

function normalizerOf(step: NormalizerStep): Normalizer {
  if (step.type === "Prepend") return (text) => prepend(step.prepend, text);
  if (step.type !== "Replace") return (text) => normalizeUnicode(step.type, text);
  const pattern = compile(step.pattern);
  return (text) => join(splitAt(pattern, text).map((part) => (part.matches ? rewritten(part, step.content) : part)));
}

export function chainNormalizers(steps: NormalizerStep[]): Normalizer {
  const normalizers = steps.map(normalizerOf);
  return (text) => normalizers.reduce((result, normalize) => normalize(result), text);
}
