import type { Sentence } from "../sentence.ts";
import { beforeAdverbs, hasTag, lemmaAt, wordAt } from "./context.ts";

function byWord(table: Record<string, string>): ReadonlyMap<string, readonly string[]> {
  return new Map(
    Object.entries(table).flatMap(([prepositions, words]) =>
      words
        .trim()
        .split(/\s+/)
        .map((word) => [word, prepositions.split(" ")] as const),
    ),
  );
}

// Each key is the preposition that the words govern, then any other that can follow them.
// Words that often stand alone are left out: after "wait" or "happy", any preposition may begin a place or a time.
const VERBS = byWord({
  on: "depend rely hinge embark",
  "on in": "insist concentrate focus",
  "of in": "consist",
  of: "dispose",
  to: "adhere pertain amount resort allude succumb",
  "to in with on under among at": "belong",
  "to for in at on with": "listen",
  "to by": "refer",
  "to in with for at by": "respond react",
  with: "comply coincide cope",
  "with in": "deal interfere",
  "in from": "result",
  in: "specialise specialize",
  "in with": "participate",
  from: "refrain stem",
  "for to": "account",
  "in with about": "believe",
  "at in on by with from for under during": "arrive",
  "at for like into to in on up after over through out down behind about across under off during": "look",
});

/** Adjectives, participles and the first words of longer prepositions. */
const OTHERS = byWord({
  of: "because instead capable incapable fond devoid unaware aware plenty",
  "of by": "accused deprived composed",
  "of for": "afraid proud ashamed",
  to: "according prior akin prone accustomed addicted",
  "to in": "similar",
  "to by": "entitled devoted dedicated attributed subjected",
  "to for": "thanks",
  on: "dependent reliant",
  "on in at out": "based",
  in: "interested",
  "in with": "involved",
  "for to": "responsible eligible",
  "with to": "familiar",
  with: "compatible consistent",
  "with by in": "associated",
  "to with against": "compared",
  from: "apart",
});

/** Each keeps its preposition, which is marked. */
const SET_PHRASES = `
  *at least, *at all ., *of course, *for example, *for instance, *in fact, *in addition, *in order to, *in spite of,
  *in front of, *in terms of, *on behalf of, *in response to, *at the same time, *on the other hand, *in particular,
  *in the meantime, *at the moment, in spite *of, in front *of, in terms *of, on behalf *of, in favor *of, in favour *of,
  in charge *of, in addition *to, in response *to, as a result *of, a couple *of, the rest *of,
  the majority *of, a variety *of, kind *of, kinds *of, sort *of, sorts *of, a series *of`
  .split(",")
  .map((phrase) => phrase.trim().split(" "));

/** The prepositions that can stand here after the word before, the one that it governs first. Null if any can. */
export function prepositionsAllowed(sentence: Sentence, word: number): readonly string[] | null {
  const before = beforeAdverbs(sentence, word);
  const verb = hasTag(sentence, before, "VERB") ? VERBS.get(lemmaAt(sentence, before)) : undefined;
  return OTHERS.get(wordAt(sentence, word - 1)) ?? verb ?? null;
}

export function isInSetPhrase(sentence: Sentence, word: number): boolean {
  const marked = `*${wordAt(sentence, word)}`;
  return SET_PHRASES.some((phrase) => {
    const start = word - phrase.indexOf(marked);
    return start <= word && phrase.every((part, index) => part === marked || part === wordAt(sentence, start + index));
  });
}
