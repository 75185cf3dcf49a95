import type { Sentence } from "../sentence.ts";
import { wordSet } from "../spelling.ts";
import {
  AUXILIARIES,
  conjugate,
  finiteReadings,
  type FiniteReading,
  nonFiniteForm,
  type Person,
  verbsOf,
} from "./conjugation.ts";
import { CLITICS, hasTag, skip, wordAt } from "./context.ts";
import type { Conjugation } from "./verb-families.ts";

/** An infinitive follows them with no preposition, and a participle cannot. */
export const MODALS = wordSet(`
  adorer aimer aller compter désirer détester devoir espérer faire falloir oser pouvoir préférer savoir souhaiter vouloir`);

/** An infinitive may follow them with no preposition, but so may a participle: "semble fermé". */
const HALF_MODALS = wordSet("croire entendre laisser paraître partir penser sembler sentir venir voir");

const BEFORE_INFINITIVE = wordSet("à après d' de par pour sans");
const ALSO_NOUNS = wordSet(`
  avoir baiser boucher conseiller déjeuner devoir dîner être fier goûter loyer officier placer plancher pouvoir reporter
  rire savoir souper sourire souvenir supporter`);
const FALLOIR = wordSet("faut fallait faudra faudrait faille fallu");
const INVERTED_SUBJECT = /(-t)?-(je|tu|ils?|elles?|on|nous|vous|ce)$/;

const SUBJECTS = new Map<string, Person>(
  ["je j'", "tu", "il elle on ça cela ceci", "nous", "vous", "ils elles"].flatMap((pronouns, person) =>
    pronouns.split(" ").map((pronoun) => [pronoun, person as Person] as const),
  ),
);

/** Unlike "elle" and "nous", these cannot be parted from their verb. */
export const BOUND_SUBJECTS = wordSet("je j' tu il ils on c'");

/** The word before a verb and its clitics. */
export function beforeClitics(sentence: Sentence, verb: number): number {
  return skip(sentence, verb - 1, -1, (word) => CLITICS.has(wordAt(sentence, word)));
}

/** The tagger has seen little of "je" and "tu", and may take the verb after them for a noun. */
function standsAsVerb(sentence: Sentence, word: number): boolean {
  return hasTag(sentence, word, "VERB", "AUX") || BOUND_SUBJECTS.has(wordAt(sentence, beforeClitics(sentence, word)));
}

export function verbAt(sentence: Sentence, word: number): Conjugation | null {
  const text = wordAt(sentence, word);
  return standsAsVerb(sentence, word) ? (verbsOf(text, sentence.lexicon)[0] ?? null) : null;
}

/** Empty if no verb is there. It sees through an inverted subject: "a-t-il". */
export function infinitiveAt(sentence: Sentence, word: number): string {
  const text = wordAt(sentence, word);
  if (FALLOIR.has(text.replace(INVERTED_SUBJECT, ""))) return "falloir";
  if (!INVERTED_SUBJECT.test(text)) return verbAt(sentence, word)?.infinitive ?? "";
  return verbsOf(text.replace(INVERTED_SUBJECT, ""), sentence.lexicon)[0]?.infinitive ?? "";
}

/** Whether an infinitive comes at `from`, or after the clitics there. */
export function startsInfinitive(sentence: Sentence, from: number): boolean {
  const verb = skip(
    sentence,
    from,
    1,
    (word) => /^(pas|plus)$/.test(wordAt(sentence, word)) || isClitic(sentence, word),
  );
  const text = wordAt(sentence, verb);
  if (conjugate(text, sentence.lexicon) === null) return false;
  // The tagger takes many a last word for a noun, but few nouns look like an infinitive.
  return (
    standsAsVerb(sentence, verb) ||
    (verb === from &&
      hasTag(sentence, verb, "NOUN", "ADJ") &&
      !hasTag(sentence, verb - 1, "DET", "ADJ") &&
      !ALSO_NOUNS.has(text))
  );
}

function isClitic(sentence: Sentence, word: number): boolean {
  return CLITICS.has(wordAt(sentence, word));
}

/** The word that makes a later verb an infinitive or a participle. */
export interface Governor {
  kind: "auxiliary" | "modal" | "half-modal" | "preposition";
  word: number;
  /** A verb's infinitive, or the preposition. */
  name: string;
}

/** It does not look at the verb itself, which may be in a wrong form. */
export function governorOf(sentence: Sentence, verb: number): Governor | null {
  const word = skip(
    sentence,
    verb - 1,
    -1,
    (index) =>
      isClitic(sentence, index) || hasTag(sentence, index, "ADV") || /^(rien|tout|tous)$/.test(wordAt(sentence, index)),
  );
  const text = wordAt(sentence, word);
  if (BEFORE_INFINITIVE.has(text)) return { kind: "preposition", word, name: text };
  const name = infinitiveAt(sentence, word);
  if (AUXILIARIES.has(name)) return { kind: "auxiliary", word, name };
  if (MODALS.has(name)) return { kind: "modal", word, name };
  return HALF_MODALS.has(name) ? { kind: "half-modal", word, name } : null;
}

/** The readings of a word that stands where a finite verb can, whatever its subject. */
export function readingsAt(sentence: Sentence, word: number): FiniteReading[] {
  const verb = verbAt(sentence, word);
  return verb && !governorOf(sentence, word) ? finiteReadings(verb, wordAt(sentence, word)) : [];
}

export interface FiniteVerb extends FiniteReading {
  verb: Conjugation;
  /** The subject, if it is a personal pronoun. */
  pronoun: number | null;
}

/** A finite verb of a correct sentence, in the person that its subject has. Null for an imperative. */
export function finiteVerbAt(sentence: Sentence, word: number): FiniteVerb | null {
  const readings = readingsAt(sentence, word);
  if (readings.length === 0) return null;
  const verb = verbAt(sentence, word)!;
  const before = beforeClitics(sentence, word);
  // "Nous" and "vous" are among the clitics, and are the subject if the verb agrees with them.
  for (let pronoun = before; pronoun < word; pronoun++) {
    const reading = readings.find(({ person }) => person === SUBJECTS.get(wordAt(sentence, pronoun)));
    if (reading) return { ...reading, verb, pronoun };
  }
  const reading = readings.find(({ person }) => person === 2 || person === 5);
  // "Un rapport écrit par eux" has a participle.
  const mayBeParticiple =
    nonFiniteForm(verb, wordAt(sentence, word)) !== null &&
    before === word - 1 &&
    wordAt(sentence, before) !== "qui" &&
    !hasTag(sentence, word + 1, "DET", "SCONJ", "VERB");
  const hasSubject = sentence.tags.slice(0, before + 1).some((tag) => ["NOUN", "PROPN", "PRON", "X"].includes(tag));
  return reading && hasSubject && !mayBeParticiple ? { ...reading, verb, pronoun: null } : null;
}

export interface GovernedVerb {
  verb: Conjugation;
  form: "infinitive" | "participle";
  governor: Governor;
}

/** A participle after its auxiliary, or an infinitive after a verb or a preposition. */
export function governedVerbAt(sentence: Sentence, word: number): GovernedVerb | null {
  const verb = verbAt(sentence, word);
  const governor = verb && governorOf(sentence, word);
  if (!verb || !governor) return null;
  const form = governor.kind === "auxiliary" ? "participle" : "infinitive";
  return nonFiniteForm(verb, wordAt(sentence, word)) === form ? { verb, form, governor } : null;
}
