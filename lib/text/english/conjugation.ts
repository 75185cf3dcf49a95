import irregularVerbs from "english-verbs-irregular/dist/verbs.json" with { type: "json" };
import { groupBy } from "../../base/group-by.ts";
import { wordSet } from "../spelling.ts";
import type { Lexicon } from "../tagger/lexicon.ts";

const FORMS = ["base", "third", "past", "participle", "gerund"] as const;
export type VerbForm = (typeof FORMS)[number];

/** The spellings of each form, the usual one first. */
export type Verb = Record<VerbForm, string[]>;

interface Spellings {
  third: string;
  /** Each is a past and its participle. */
  pasts: string[][];
  /** The pasts that it would have if it were regular. */
  regular: string[];
  gerunds: string[];
}

const IRREGULAR = new Map(Object.entries(irregularVerbs));
const INFINITIVES_OF = groupBy(
  [...IRREGULAR].flatMap(([base, pasts]) => pasts.flat().map((form) => ({ base, form }))),
  ({ form }) => form,
);

/** Every spelling that the rules allow. */
export function spellingsOf(verb: string): Spellings {
  const softened = verb.replace(/(?<=[^aeiou])y$/, "i");
  const third = softened !== verb || /(s|x|z|ch|sh|[^o]o)$/.test(verb) ? `${softened}es` : `${verb}s`;
  const doubled = verb + verb.at(-1);
  // Whether a longer verb doubles its last letter depends on its stress, which we do not know.
  const stems = /^(qu|[^aeiou])*[aeiou][^aeiouwxy]$/.test(verb)
    ? [doubled]
    : /[^aeiou][aeiou][lpt]$|[fc][eu]r$|gin$/.test(verb)
      ? [verb, doubled]
      : [verb];
  const regular = stems.map((stem) => `${(stem === verb ? softened : stem).replace(/e$/, "")}ed`);
  const gerunds = stems.map((stem) => `${stem.replace(/ie$/, "y").replace(/(?<=[^eoy])e$/, "")}ing`);
  return { third, pasts: IRREGULAR.get(verb) ?? regular.map((past) => [past, past]), regular, gerunds };
}

const STRESSED_LAST =
  /((?<!li|vo)mit|(pre|re|de|con|in|trans)fer|cur|pel|trol|(?<!tar|bud)get|gret|begin|set|put|cut|nap|lap|rebel|excel)$/;
/** The table of irregular verbs gives some rare forms first ("betted"), and lacks others. */
const UNCHANGING = wordSet("bet bid broadcast burst cast cost fit forecast knit quit rid shed spit split thrust wed");
const AUXILIARIES: Verb[] = [
  { base: ["be"], third: ["is", "are", "am"], past: ["was", "were"], participle: ["been"], gerund: ["being"] },
  { base: ["have"], third: ["has"], past: ["had"], participle: ["had"], gerund: ["having"] },
  { base: ["do"], third: ["does"], past: ["did"], participle: ["done"], gerund: ["doing"] },
];

export function conjugate(base: string): Verb {
  const auxiliary = AUXILIARIES.find((verb) => verb.base[0] === base);
  if (auxiliary) return auxiliary;
  const { third, pasts, gerunds } = spellingsOf(base);
  const isDoubled = STRESSED_LAST.test(base) || IRREGULAR.get(base)?.[0][0] === `${base}${base.at(-1)}ed`;
  const known = isDoubled && !IRREGULAR.has(base) ? pasts.toReversed() : pasts;
  const all = UNCHANGING.has(base) ? [[base, base], ...known] : known;
  return {
    base: [base],
    third: [third],
    past: all.map(([past]) => past),
    participle: all.map(([, participle]) => participle),
    gerund: isDoubled ? gerunds.toReversed() : gerunds,
  };
}

/** Which of the verb's forms are spelt so. */
export function formsSpelt(verb: Verb, word: string): VerbForm[] {
  return FORMS.filter((form) => verb[form].includes(word));
}

/** The verbs that have this form, the likeliest first: "found" is of "find" before it is of "found". */
export function verbsOf(word: string, lexicon: Lexicon): Verb[] {
  const auxiliary = AUXILIARIES.find((verb) => formsSpelt(verb, word).length > 0);
  if (auxiliary) return [auxiliary];
  const stem = word.replace(/(ing|ed|es|s)$/, "");
  const bases = [
    ...(INFINITIVES_OF.get(word) ?? []).map(({ base }) => base),
    word,
    `${stem}e`,
    stem,
    stem.slice(0, -1),
    stem.replace(/i$/, "y"),
    stem.replace(/y$/, "ie"),
  ];
  const entryOf = (base: string): string => lexicon.get(base) ?? "";
  const verbLean = (base: string): number => Number(/:(\d)/.exec(entryOf(base))?.[1]);
  return [...new Set(bases)]
    .filter((base) => /b.*:/.test(entryOf(base)))
    .sort(
      (a, b) =>
        Number(IRREGULAR.has(b)) - Number(IRREGULAR.has(a)) || (IRREGULAR.has(a) ? 0 : verbLean(b) - verbLean(a)),
    )
    .map(conjugate)
    .filter((verb) => formsSpelt(verb, word).length > 0);
}

/** The past that a learner makes by rule of an irregular verb: "eated". Null if that is a word. */
export function regularised(verb: Verb, lexicon: Lexicon): string | null {
  const [base] = verb.base;
  const { regular } = spellingsOf(base);
  const past = regular.at(STRESSED_LAST.test(base) ? -1 : 0)!;
  const isRegular = verb.past.some(
    (own) => own === past || (own.startsWith(base) && own.length > base.length && own.endsWith("ed")),
  );
  return isRegular || AUXILIARIES.includes(verb) || lexicon.get(past) ? null : past;
}
