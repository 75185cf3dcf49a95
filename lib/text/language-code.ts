/** One code for a language however it is written: "deu_Latn", "de_DE", "ger" and "de-CH" are "de". */
export function languageCode(code: string): string | undefined {
  const [language] = code.split(/[_-]/);
  return /^[a-z]{2,3}$/i.test(language) ? new Intl.Locale(language).language : undefined;
}
