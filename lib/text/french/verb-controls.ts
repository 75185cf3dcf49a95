import type { Sentence } from "../sentence.ts";
import { wordSet } from "../spelling.ts";
import { hasTag, isBreak, keepsElision, skip, wordAt } from "./context.ts";
import { opensPhrase } from "./noun-phrase.ts";
import { beforeClitics, type GovernedVerb, governedVerbAt, startsInfinitive } from "./verb-phrase.ts";

// By what they can be followed by. All are regular and take avoir, and some of each list start with a vowel.
const VERBS = {
  object: "trouver garder regarder oublier observer examiner accepter",
  clause: "penser déclarer préciser affirmer annoncer oublier expliquer",
  deInfinitive: "décider refuser tenter accepter essayer oublier éviter",
  àInfinitive: "commencer continuer chercher renoncer aspirer aider",
  infinitive: "souhaiter désirer préférer espérer oser aimer",
  person: "parler résister téléphoner échapper assister adhérer",
  topic: "parler rêver douter abuser user",
  nothing: "continuer changer travailler insister abandonner échouer",
};

/** What they start can follow any verb. */
const CIRCUMSTANCES = wordSet(
  "après avant avec chez dans depuis devant durant en lors malgré pendant pour sans sous sur",
);

function frameOf(sentence: Sentence, word: number, { verb, form, governor }: GovernedVerb): keyof typeof VERBS | null {
  const host = form === "participle" ? governor.word : word;
  const start = beforeClitics(sentence, host) + 1;
  const clitics = Array.from({ length: host - start }, (_, index) => wordAt(sentence, start + index)).join(" ");
  const next = skip(sentence, word + 1, 1, (index) => hasTag(sentence, index, "ADV"));
  const text = wordAt(sentence, next);
  const isComplete = isBreak(sentence, next) || CIRCUMSTANCES.has(text);
  if (verb.infinitive === "être" || /\b(lui|leur|y|en)\b/.test(clitics)) return null;
  // A passive, or a verb whose object came before it, needs a transitive verb and nothing more.
  if (governor.name === "être" || /\b([lmts][e']|la|les)/.test(clitics)) {
    return isComplete || text === "par" ? "object" : null;
  }
  if (opensPhrase(sentence, next)) return "object";
  if (/^qu[e']$/.test(text)) return "clause";
  if (startsInfinitive(sentence, next)) return verb.infinitive === "faire" ? null : "infinitive";
  if (/^(de|d')$/.test(text) && startsInfinitive(sentence, next + 1)) return "deInfinitive";
  if (text === "à" && startsInfinitive(sentence, next + 1)) return "àInfinitive";
  if (/^(à|aux?)$/.test(text)) return "person";
  if (/^(du|des)$/.test(text)) return "topic";
  // After "que" or "à", the object may have come before: "le livre qu'il a lu", "un livre à lire".
  const mayHaveObject =
    governor.name === "à" ||
    sentence.words.some((_, index) => index < word && /^qu[e']$/.test(wordAt(sentence, index)));
  return isComplete && !mayHaveObject ? "nothing" : null;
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
