import nlp from "compromise";
import irregularVerbs from "english-verbs-irregular/dist/verbs.json" with { type: "json" };

/** By infinitive, its pasts and participles. */
const IRREGULAR = new Map(Object.entries(irregularVerbs).map(([infinitive, pasts]) => [infinitive, pasts.flat()]));
const INFINITIVE_OF = new Map([...IRREGULAR].flatMap(([infinitive, pasts]) => pasts.map((past) => [past, infinitive])));

/** The modals have one form each. */
const AUXILIARIES = [
  "be am is are was were been being",
  "have has had having",
  "isn't aren't wasn't weren't",
  "don't doesn't didn't",
  "haven't hasn't hadn't",
  ..."can cannot could may might must ought shall should will would".split(" "),
].map((forms) => forms.split(" "));

type Conjugation = Partial<Record<"Infinitive" | "PresentTense" | "Gerund" | "PastTense", string>>;

export function verbForms(word: string): string[] {
  const auxiliary = AUXILIARIES.find((forms) => forms.includes(word));
  if (auxiliary) return auxiliary;
  if (!/^[a-z]{2,}$/.test(word)) return [];

  // Out of context, compromise reads "left" and "rose" as verbs of their own.
  const known = IRREGULAR.has(word) ? word : INFINITIVE_OF.get(word);
  const { Infinitive = "", PresentTense, Gerund, PastTense } = conjugate(known ?? word);
  const forms = [Infinitive, PresentTense, Gerund, ...(IRREGULAR.get(Infinitive) ?? [PastTense])];
  // A conjugation that lacks the word itself came from a wrong infinitive.
  return forms.includes(word) ? forms.filter((form): form is string => /^[a-z]+$/.test(form ?? "")) : [];
}

function conjugate(word: string): Conjugation {
  const phrase = nlp(word);
  if (!phrase.has("#Verb")) phrase.tag("Verb");
  return phrase.verbs().conjugate()[0] ?? {};
}
