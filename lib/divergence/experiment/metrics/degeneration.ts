import { metricWords } from "./words.ts";

/** Of two-word runs, a sound French sentence often repeats "de la". Any longer repeat holds one of three words. */
const RUN = 3;

const CONJUNCTIONS = new Map(
  Object.entries({
    de: "und oder aber denn sondern",
    en: "and or but nor",
    es: "y e o u pero ni sino",
    fr: "et ou mais donc or ni car",
    it: "e ed o ma né oppure",
    nl: "en of maar want noch",
    ro: "și şi sau dar iar nici ori",
  }).map(([language, words]) => [language, new Set(words.split(" "))]),
);

function repeatedRuns(text: string, language: string): Set<string> {
  const conjunctions = CONJUNCTIONS.get(language);
  const words = metricWords(text).filter((word) => /[\p{L}\p{N}]/u.test(word) && !conjunctions?.has(word));
  const [seen, repeated] = [new Set<string>(), new Set<string>()];
  for (let end = RUN; end <= words.length; end++) {
    const run = words.slice(end - RUN, end).join(" ");
    (seen.has(run) ? repeated : seen).add(run);
  }
  return repeated;
}

/** Whether it repeats three words in a row that the reference does not repeat, punctuation and conjunctions aside. */
export function isDegenerate(hypothesis: string, reference: string, language: string): boolean {
  const allowed = repeatedRuns(reference, language);
  return [...repeatedRuns(hypothesis, language)].some((run) => !allowed.has(run));
}
