import { english } from "./english/grammar.ts";
import { french } from "./french/grammar.ts";
import type { Grammar } from "./grammar.ts";
import type { Language } from "./languages.ts";

/** A language is a folder, and a line here. */
export const GRAMMARS: Record<Language, Grammar> = { en: english, fr: french };
