export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

export const ARTICLES = wordSet("a an the");

/** The 29 prepositions that Issam et al. (2025) study. */
export const PREPOSITIONS = wordSet(`
  about across after against among at before behind but by down during for from in into like of off on out over since
  throughout to under until up with`);

/** Words that only look like nouns to a suffix rule: "its" is no plural of "it". */
export const FUNCTION_WORDS = wordSet(`
  am are as be does did do has have is was were he her hers him his i it its me my our ours she their theirs them they
  us we you your yours that these this those thus no not yes perhaps always sometimes besides towards
  myself yourself himself herself itself ourselves yourselves themselves`);
