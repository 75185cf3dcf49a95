// The conjugations of the Lefff (Sagot 2010), under the LGPL-LR.
import type { VerbInfoIndex, VerbsInfo } from "french-verbs-lefff";

// The cast keeps the type checker from reading 6 MB of JSON. A bundler still sees the name.
const lefff: { default: VerbsInfo } = await import("french-verbs-lefff/dist/conjugations.json" as string, {
  with: { type: "json" },
});

/** From the most used to the least: infinitive, participle, present, imperfect, and so on. */
const TENSES: VerbInfoIndex[] = ["W", "K", "P", "I", "G", "F", "C", "J", "S", "Y", "T"];

/** They win over the rare verbs that share a form with them: "étaient" is seldom from "étayer". */
const COMMONEST = new Set(["être", "avoir", "falloir", "pouvoir"]);

/** One string a verb, since an index of every form would take several times the memory. */
const VERBS = Object.entries(lefff.default).map(([infinitive, tenses]) => {
  const forms = TENSES.flatMap((tense) => tenses[tense] ?? []).filter((form) => form && form !== "NA");
  return { isCommon: COMMONEST.has(infinitive), spaced: ` ${forms.join(" ")} ` };
});

/** Where verbs share the form, it goes to the one that has it in the more used tense. */
export function verbForms(word: string): string[] {
  const spacedWord = ` ${word} `;
  const [likeliest] = VERBS.filter(({ spaced }) => spaced.includes(spacedWord))
    .map(({ isCommon, spaced }) => {
      const forms = spaced.trim().split(" ");
      return { forms, rank: isCommon ? -1 : forms.indexOf(word) };
    })
    .sort((a, b) => a.rank - b.rank);
  return likeliest?.forms ?? [];
}
