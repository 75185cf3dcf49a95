import type { PairEntry } from "../corpus/entry.ts";
import { alignWithin, type Difference } from "../text/align.ts";
import { type EditedDifference, withEdits } from "../text/edit.ts";
import type { Sentence } from "../text/sentence.ts";
import type { Tag } from "../text/tags.ts";
import { textsOf } from "../text/words.ts";
import { isOurs, type ProbeType, typeNamed } from "./error-types.ts";
import { classifyError, isSureError, sureAmong } from "./judge.ts";
import { RULES } from "./rules/index.ts";

/** One error of a corpus's sentence, injected or its own. */
export interface TypedError extends EditedDifference {
  type: ProbeType | "other";
  /** The corpus's own name for its type. */
  label?: string;
  isSure: boolean;
}

/** A noisy sentence's errors, and its tags, from the clean sentence where that has the word. */
export interface SentenceErrors {
  errors: TypedError[];
  tags: Tag[];
}

/** Whether the corpus calls it so, in any letter case. */
export function isCalled({ label }: Pick<TypedError, "label">, name: string): boolean {
  return label?.toLowerCase() === name.toLowerCase();
}

/** Whether the probes of this name are for it. A missing word that a corpus calls "article" is nothing to the article probe. */
export function isOfType(error: TypedError, name: string): boolean {
  return isOurs(name) ? error.type === name : isCalled(error, name);
}

/** The noisy word that a probe reads: an extra word itself, and otherwise the word that is compared. */
export function probedWordOf({ kind, span, noisy }: Difference): number {
  return kind === "extra" ? span.noisyWord : noisy;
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

/** What the names of ERRANT, NUCLE and BLiMP say of a replaced word. The first that matches counts. */
const MEANINGS: [RegExp, ProbeType | "other"][] = [
  [/^([RMU]:)?NOUN:NUM$|^Nn$/, "nounnum"],
  [/^([RMU]:)?PREP$/, "prep"],
  [/^([RMU]:)?DET$|^ArtOrDet$/, "article"],
  [/^((R:)?VERB:)?SVA$/i, "agreement"],
  [/^(R:)?VERB:(FORM|INFL)$|^Vform$/, "verbform"],
  [/^(R:)?SPELL(ING)?$/i, "typo"],
  [/^[RMU]:|^(V(t|m|0)|Npos|P(form|ref)|W(ci|a|form|tone)|S(run|mod|par|frag|sub)|WO(inc|adv)|Trans)$/, "other"],
  [/^other$|(\b|_)(tense|anaphor)/i, "other"],
];

/** The file's own type decides if we know it, and otherwise the words do. */
function typeOf(clean: Sentence, { kind, edit }: EditedDifference, label = ""): TypedError["type"] {
  const byWords = classifyError(clean, edit);
  if (kind !== "replaced") return kind === "moved" ? "order" : byWords;
  // Much else agrees, besides a verb with its subject.
  const isVerb = ["VERB", "AUX"].includes(clean.tags[edit!.word]);
  if (label === "agreement") return isVerb ? label : byWords;
  if (isVerb && /subject.?verb/i.test(label)) return "agreement";
  if (isOurs(label) && RULES[label].kind === kind) return label;
  const meant = MEANINGS.find(([names]) => names.test(label))?.[1];
  // Determiners are more than articles.
  if (meant) return meant === "article" && byWords !== meant ? "other" : meant;
  // A tagger often takes the verb for a noun, and a name that speaks of verbs knows better.
  const isDoubtful = byWords === "nounnum" && /(\b|_)(verb|sva)/i.test(label) && !isSureError(clean, edit);
  return isDoubtful ? "other" : byWords;
}

/** Aligns a corpus's pair. Where the file marks its edits, they are the truth, and words are aligned only within them. */
export function errorsOfPair(
  { type, edits }: Pick<PairEntry, "type" | "edits">,
  clean: Sentence,
  noisy: Sentence,
): SentenceErrors {
  const [cleanWords, noisyWords] = [textsOf(clean.words), textsOf(noisy.words)];
  const spans = edits ?? [
    { cleanWord: 0, cleanEnd: cleanWords.length, noisyWord: 0, noisyEnd: noisyWords.length, type },
  ];
  const { cleanOf, bySpan } = alignWithin(cleanWords, noisyWords, spans, clean, spelling);
  // A treebank writes one quotation mark as two signs, so changing it leaves one over.
  const isHalfQuote = ({ kind, cleanText, noisyText, ...next }: Difference): boolean => {
    const [words, at] = kind === "missing" ? [cleanWords, next.clean] : [noisyWords, next.noisy];
    const sign = cleanText + noisyText;
    const isDoubled = [at - 2, at - 1, at].some((word) => words[word] === sign && words[word + 1] === sign);
    return kind !== "replaced" && /^['`]$/.test(sign) && isDoubled;
  };
  const found = bySpan.flatMap((differences, span) =>
    withEdits({ cleanOf, differences }, clean)
      .filter((difference) => !isHalfQuote(difference))
      .map((difference) => ({ ...difference, label: labelOf(spans[span]) })),
  );
  const tags = cleanOf.map((word, index) => (word === null ? noisy.tags[index] : clean.tags[word]));
  const sure = sureAmong(clean, { ...noisy, tags }, found);
  const errors = found.map((one, index) => ({ ...one, type: typeOf(clean, one, one.label), isSure: sure[index] }));
  return { errors, tags };
}
