import { wordSet } from "../spelling.ts";
import { EDGE, spellingOf } from "./features.ts";
import { FORM, type Trace, VIEW } from "./history.ts";
import type { Lexicon } from "./lexicon.ts";

// Any change here needs a new file version and new weights.

/** What decides one word's tag. A cue is a name, or the weights that go by that name. */
export interface Cues<Cue> {
  trace: Trace;
  /** Those that hold whatever the tags before. */
  fixed: Cue[];
  /** Those that are weighed by a view of the history, in the order of `VIEWS`. */
  varying: Cue[];
}

// prettier-ignore
export const VIEWS = [
  VIEW.inflected, VIEW.twoTags, VIEW.tag, VIEW.tag, VIEW.inflected, VIEW.inflected,
  VIEW.clauseAndTag, VIEW.clause, VIEW.clause, VIEW.clauseAndTag,
];

/** So many fixed cues, which come first, name the word itself. */
export const IDENTITY_CUES = 5;

const RELATIVES = wordSet("who that which qui que qu'");
const PLURAL_PRONOUNS = wordSet("i you we they these those nous vous ils elles");

/** The cues of each word, then those of the sentence's end, by which a reading with no verb can lose. */
export function cuesOf(words: string[], lexicon: Lexicon): Cues<string>[] {
  const spellings = words.map(spellingOf);
  const entries = spellings.map(({ lower }) => lexicon.get(lower) ?? (lower.endsWith("s") ? "?s" : "?"));
  const kinds = entries.map((entry) => entry.split(":", 1)[0]);
  const verbAfter = likeliestVerbsAfter(entries);

  const cues = spellings.map(({ lower, shape, suffix }, index): Cues<string> => {
    const [beforePrevious, previous, next, afterNext] = [-2, -1, 1, 2].map((step) => spellings[index + step] ?? EDGE);
    const [entry, kind, later] = [entries[index], kinds[index], verbAfter[index]];
    const [previousKind, nextKind, afterNextKind] = [-1, 1, 2].map((step) => kinds[index + step] ?? "");
    const lean = entry.slice(kind.length);
    const ending = lower.slice(-2);
    return {
      trace: traceOf(lower, kind),
      fixed: [
        `w ${lower}`,
        // "John's" and "well-known" take their first part's tag.
        `m ${lower.split(/['-]/, 1)[0]}`,
        `ww+ ${lower} ${next.lower}`,
        `w-w ${previous.lower} ${lower}`,
        `wk+ ${lower} ${nextKind}`,
        `s1 ${lower.slice(-1)}`,
        `s2 ${ending}`,
        `s3 ${suffix}`,
        `s4 ${lower.slice(-4)}`,
        `p2 ${lower.slice(0, 2)}`,
        `p4 ${lower.slice(0, 4)}`,
        `c ${shape}`,
        `c-c ${previous.shape} ${shape}`,
        `cc+ ${shape} ${next.shape}`,
        `w-- ${beforePrevious.lower}`,
        `w- ${previous.lower}`,
        `s- ${previous.suffix}`,
        `w+ ${next.lower}`,
        `s+ ${next.suffix}`,
        `w++ ${afterNext.lower}`,
        `e ${entry}`,
        `l ${lean}`,
        `kc ${kind} ${shape} ${index === 0}`,
        `e+ ${entries[index + 1] ?? ""}`,
        `kk+ ${kind} ${nextKind}`,
        `k-k ${previousKind} ${kind}`,
        `k+k++ ${nextKind} ${afterNextKind}`,
        `w-k ${previous.lower} ${kind}`,
        `w--k ${beforePrevious.lower} ${kind}`,
        `kw+ ${kind} ${next.lower}`,
      ],
      varying: [
        "T",
        "TT",
        `Tw ${lower}`,
        `Ts ${ending}`,
        `Tk ${kind}`,
        `Tk+ ${nextKind}`,
        `Cf ${kind.replace(/[^bzd]/g, "")}`,
        `Ck ${kind} ${later}`,
        `Cl ${lean}`,
        `Cv ${later}`,
      ],
    };
  });
  const stop = /^[.?!]$/.test(words.at(-1) ?? "") ? words.at(-1) : "";
  const end = `End ${stop} ${Math.min(words.length, 5)} ${kinds[0] === "DET"}`;
  const varying = VIEWS.map((view, place) => (view === VIEW.clause ? [`End${place}`, end][place % 2] : `End${place}`));
  return [...cues, { trace: traceOf("", ""), fixed: [], varying }];
}

function traceOf(lower: string, kind: string): Trace {
  const isPlural = kind === "?s" || (kind.includes("p") && !kind.includes("n")) || PLURAL_PRONOUNS.has(lower);
  const verbForm = kind.includes("g")
    ? FORM.gerund
    : kind.includes("z")
      ? FORM.plural
      : /[dk]/.test(kind)
        ? FORM.past
        : FORM.plain;
  return {
    nounForm: isPlural ? FORM.plural : FORM.plain,
    verbForm,
    isRelative: RELATIVES.has(lower),
    isComma: lower === ",",
  };
}

/** For each word, whether a finite verb follows: 0 for no, 1 for perhaps, 2 for probably, and 3 for an auxiliary. */
function likeliestVerbsAfter(entries: string[]): number[] {
  const after = entries.map(() => 0);
  for (let index = entries.length - 1; index > 0; index--) {
    const entry = entries[index];
    const own = entry === "AUX" ? 3 : /[bzd].*:[34]/.test(entry) ? 2 : /[bzd].*:/.test(entry) ? 1 : 0;
    const startsClause = entry === "SCONJ" || entry === "CCONJ" || entry === "PUNCT";
    after[index - 1] = startsClause ? 0 : Math.max(after[index], entries[index - 1] === "DET" ? 0 : own);
  }
  return after;
}
