import type { PairEntry } from "../corpus/entry.ts";
import { type ProbeType, typeNamed } from "../noise/error-types.ts";
import { classifyError } from "../noise/inject.ts";
import { type Alignment, alignWithin, type Difference } from "../text/align.ts";
import type { Sentence } from "../text/sentence.ts";
import { textsOf } from "../text/words.ts";
import { isProbeType } from "./groups.ts";

export interface LabelledAlignment extends Alignment {
  /** By difference, the corpus's own name for its error type, where it has one. */
  labels: (string | undefined)[];
}

/** An accent can be typed in two ways, which name one type. */
export function labelOf({ type }: { type?: string }): string | undefined {
  return type && typeNamed(type).normalize("NFC");
}

/** A changed capital or quotation mark is no grammatical error. */
function spelling(word: string): string {
  return word
    .normalize("NFC")
    .toLowerCase()
    .replace(/["`´‘’‚‛“”„‟«»‹›]/g, "'");
}

/** Aligns a corpus's pair. Where the file marks its edits, they are the truth, and words are aligned only within them. */
export function alignPair(
  { type, edits }: Pick<PairEntry, "type" | "edits">,
  clean: Pick<Sentence, "words" | "language">,
  noisy: Pick<Sentence, "words">,
): LabelledAlignment {
  const [cleanWords, noisyWords] = [textsOf(clean.words), textsOf(noisy.words)];
  const spans = edits ?? [
    { cleanWord: 0, cleanEnd: cleanWords.length, noisyWord: 0, noisyEnd: noisyWords.length, type },
  ];
  const { cleanOf, bySpan } = alignWithin(cleanWords, noisyWords, spans, clean.language, spelling);
  // A treebank writes one quotation mark as two signs, so changing it leaves one over.
  const isHalfQuote = ({ kind, cleanText, noisyText, ...next }: Difference): boolean => {
    const [words, at] = kind === "missing" ? [cleanWords, next.clean] : [noisyWords, next.noisy];
    const sign = cleanText + noisyText;
    const isDoubled = [at - 2, at - 1, at].some((word) => words[word] === sign && words[word + 1] === sign);
    return kind !== "replaced" && /^['`]$/.test(sign) && isDoubled;
  };
  const errors = bySpan.map((differences) => differences.filter((difference) => !isHalfQuote(difference)));
  const labels = errors.flatMap((differences, span) => differences.map(() => labelOf(spans[span])));
  return { cleanOf, differences: errors.flat(), labels };
}

/** What the names of ERRANT, NUCLE and BLiMP say of a replaced word. The first that matches counts. */
const MEANINGS: [RegExp, ProbeType | "other"][] = [
  [/^([RMU]:)?NOUN:NUM$|^Nn$/, "nounnum"],
  [/^([RMU]:)?PREP$/, "prep"],
  [/^([RMU]:)?DET$|^ArtOrDet$/, "article"],
  [
    /^[RMU]:|^(V(t|m|0|form)|Npos|P(form|ref)|W(ci|a|form|tone)|S(run|mod|par|frag|sub)|WO(inc|adv)|Trans|Mec)$/,
    "other",
  ],
  [/^(other|agreement)$|(\b|_)(verb|sva|tense|spelling|anaphor)/i, "other"],
];

/** Our type for a difference. The file's own type decides if we know it, and otherwise the two words do. */
export function typeOfDifference(
  { kind, clean: word, cleanText, noisyText }: Difference,
  label: string | undefined,
  { tags, language }: Pick<Sentence, "tags" | "language">,
): ProbeType | "other" {
  if (kind !== "replaced") return "other";
  if (isProbeType(label)) return label;
  const byWords = classifyError(cleanText, noisyText, tags[word], language);
  const meant = MEANINGS.find(([names]) => names.test(label ?? ""))?.[1];
  // Determiners are more than articles.
  return meant === "article" && byWords !== meant ? "other" : (meant ?? byWords);
}
