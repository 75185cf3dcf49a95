import { quoted } from "../base/format.ts";
import { controlsOf } from "../noise/inject.ts";
import type { Difference } from "../text/align.ts";
import type { Sentence } from "../text/sentence.ts";
import { plain } from "../text/spelling.ts";
import { splitWords } from "../text/words.ts";
import type { Control } from "./analysis.ts";

/** Enough that one odd word does not decide, and few enough to follow typing. */
const CONTROLS = 3;

export type ControlWord = Pick<Control, "text" | "typed">;

/** Why a word that the user gave cannot serve, or null if it can. */
export function whyNoControl(text: string, { language }: Sentence, difference?: Difference): string | null {
  if (difference?.kind !== "replaced") return `The control ${quoted(text)} needs a replaced word to stand in for.`;
  if (splitWords(text, language).length !== 1) return `A control is one word, so ${quoted(text)} is left out.`;
  if (plain(text) === plain(difference.noisyText))
    return `The control ${quoted(text)} is the error itself, so it is left out.`;
  return text === difference.cleanText ? `The control ${quoted(text)} is the clean word, so it is left out.` : null;
}

/** Ours, and then the one that the user `typed`. Only a replaced word has any. */
export function controlWords(clean: Sentence, difference: Difference, typed?: string): ControlWord[] {
  if (difference.kind !== "replaced") return [];
  const own = typed && !whyNoControl(typed, clean, difference) ? [typed] : [];
  const taken = [difference.noisyText, ...own].map(plain);
  const ours = controlsOf(clean, difference.clean).filter((text) => !taken.includes(plain(text)));
  return [...ours.slice(0, CONTROLS), ...own].map((text) => ({ text, typed: own.includes(text) }));
}
