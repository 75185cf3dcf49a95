import type { Language } from "./languages.ts";

const TEXTS: Record<Language, () => Promise<{ ORDINARY_TEXT: string }>> = {
  en: () => import("./english/ordinary-text.ts"),
  fr: () => import("./french/ordinary-text.ts"),
};

/** About 200, written for Errata. */
export async function ordinarySentences(language: Language): Promise<string[]> {
  return (await TEXTS[language]()).ORDINARY_TEXT.trim().split("\n");
}
