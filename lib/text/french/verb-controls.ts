import type { Sentence } from "../sentence.ts";
import { wordSet } from "../spelling.ts";
import { hasTag, isBreak, keepsElision, skip, wordAt } from "./context.ts";
import { linkToInfinitive } from "./government.ts";
import { opensPhrase } from "./noun-phrase.ts";
import { beforeClitics, finiteVerbAt, type GovernedVerb, governedVerbAt, startsInfinitive } from "./verb-phrase.ts";

// By what they can be followed by. All are regular and take avoir, and some of each list start with a vowel.
const VERBS = {
  object: "trouver oublier garder regarder observer examiner accepter",
  clause: "penser déclarer préciser affirmer annoncer oublier expliquer",
  deInfinitive: "décider refuser tenter accepter essayer oublier éviter",
  aInfinitive: "commencer continuer chercher renoncer aspirer aider",
  infinitive: "souhaiter désirer préférer espérer oser aimer",
  indirect: "parler résister téléphoner échapper assister adhérer",
  nothing: "continuer changer travailler insister abandonner échouer",
};

/** What they start can follow any verb. */
const CIRCUMSTANCES = wordSet(
  "après avant avec chez dans depuis devant durant en lors malgré pendant pour sans sous sur",
);

/** They take "à" and nothing else, unlike "dire", whose direct object may follow. */
const TAKING_ONLY_A = wordSet(`
  accéder appartenir assister contribuer échapper obéir parler participer penser plaire réagir renoncer répondre résister
  ressembler survivre téléphoner`);

type Frame = keyof typeof VERBS;

/** Whether the clause has no complement from `next` on, not even behind a circumstance. */
function isComplete(sentence: Sentence, next: number): boolean {
  const end = skip(sentence, next, 1, (word) => !isBreak(sentence, word) && !hasTag(sentence, word, "SCONJ", "VERB"));
  return isBreak(sentence, end) && (end === next || CIRCUMSTANCES.has(wordAt(sentence, next)));
}

function frameOfComplement(sentence: Sentence, next: number, infinitive: string): Frame | null {
  const text = wordAt(sentence, next);
  if (opensPhrase(sentence, next) || /^(du|des)$/.test(text)) return "object";
  if (/^(que|qu'|:)$/.test(text)) return "clause";
  if (startsInfinitive(sentence, next)) return /^(faire|laisser)$/.test(infinitive) ? null : "infinitive";
  if (/^(à|de|d')$/.test(text) && startsInfinitive(sentence, next + 1))
    return text === "à" ? "aInfinitive" : "deInfinitive";
  return /^(à|aux?)$/.test(text) && TAKING_ONLY_A.has(infinitive) ? "indirect" : null;
}

function frameOf(sentence: Sentence, word: number, { verb, form, governor }: GovernedVerb): Frame | null {
  const host = form === "participle" ? governor.word : word;
  const before = beforeClitics(sentence, host);
  const earlier = sentence.words.slice(0, host).map((_, index) => wordAt(sentence, index));
  const subject = finiteVerbAt(sentence, host)?.pronoun ?? before;
  const objects = earlier.slice(subject + 1).filter((clitic) => !/^n[e']$/.test(clitic));
  const next = skip(sentence, word + 1, 1, (index) => hasTag(sentence, index, "ADV"));
  if (verb.infinitive === "être" || objects.some((clitic) => /^(lui|leur|y|en)$/.test(clitic))) return null;
  // A passive, or a verb whose object came before it, needs a transitive verb and nothing more.
  if (governor.name === "être" || objects.length > 0) {
    return isComplete(sentence, next) || wordAt(sentence, next) === "par" ? "object" : null;
  }
  // "« Non », a dit le maire."
  if (form === "participle" && earlier[before] === "," && earlier[before - 1] === "»") return "clause";
  const frame = frameOfComplement(sentence, next, verb.infinitive);
  // In "aider les enfants à lire", a second complement follows the object.
  if (frame === "object" && linkToInfinitive(sentence, word + 1)) return null;
  // The object may have come earlier: "le livre qu'il a lu", "un livre à lire".
  const mayHaveObject = governor.name === "à" || earlier.some((text) => /^qu[e']$/.test(text));
  return frame ?? (isComplete(sentence, next) && !mayHaveObject ? "nothing" : null);
}

/** Other infinitives or participles that take the same complement. */
export function verbControls(sentence: Sentence, word: number): string[] {
  const governed = governedVerbAt(sentence, word);
  const frame = governed && frameOf(sentence, word, governed);
  if (!governed || !frame) return [];
  const clean = wordAt(sentence, word);
  // The participle keeps its gender and number. "Pris" is taken for a singular.
  const agreeing = clean.slice(governed.verb.participle.length);
  return VERBS[frame]
    .split(" ")
    .map((infinitive) => (governed.form === "infinitive" ? infinitive : infinitive.replace(/er$/, `é${agreeing}`)))
    .filter((form) => form !== clean && keepsElision(wordAt(sentence, word - 1), form));
}
