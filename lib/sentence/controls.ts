import { quoted } from "../base/format.ts";
import { classifyError, controlsOf } from "../noise/judge.ts";
import type { EditedDifference, WordEdit } from "../text/edit.ts";
import type { Sentence } from "../text/sentence.ts";
import { plain } from "../text/spelling.ts";
import { splitWords } from "../text/words.ts";
import type { Control } from "./analysis.ts";

/** Enough that one odd word does not decide, and few enough to follow typing. */
const CONTROLS = 3;

export type ControlWord = Pick<Control, "text" | "typed">;

/** The word that a control puts in an error's place, or else what it does. */
export function controlName({ words }: Sentence, edit: WordEdit, error: WordEdit): string {
  const { text } = words[edit.word];
  if ("text" in edit) return edit.word === error.word ? edit.text : `${edit.text} for ${text}`;
  if (edit.kind === "missing") return `no ${text}`;
  return edit.place > edit.word
    ? `${text} after ${words[edit.place].text}`
    : `${text} before ${words[edit.place].text}`;
}

/** Why a word that the user gave cannot serve, or null if it can. */
export function whyNoControl(text: string, { language }: Sentence, difference?: EditedDifference): string | null {
  if (!difference?.edit || difference.kind === "moved")
    return `The control ${quoted(text)} needs one replaced, missing or extra word to stand in for.`;
  if (splitWords(text, language).length !== 1) return `A control is one word, so ${quoted(text)} is left out.`;
  if (plain(text) === plain(difference.noisyText))
    return `The control ${quoted(text)} is the error itself, so it is left out.`;
  return text === difference.cleanText ? `The control ${quoted(text)} is the clean word, so it is left out.` : null;
}

/** Ours, and then the one that the user `typed`. */
export function controlEdits(
  clean: Sentence,
  difference: EditedDifference,
  typed?: string,
): (ControlWord & { edit: WordEdit })[] {
  const { edit } = difference;
  if (!edit) return [];
  const own: WordEdit[] =
    typed && !whyNoControl(typed, clean, difference)
      ? [{ kind: edit.kind === "extra" ? "extra" : "replaced", word: edit.word, text: typed }]
      : [];
  const ours = controlsOf(clean, edit, classifyError(clean, edit));
  const others = (ours.length > 0 ? ours : controlsOf(clean, edit)).filter(
    (control) => own.length === 0 || plain(controlName(clean, control, edit)) !== plain(typed!),
  );
  return [...others.slice(0, CONTROLS), ...own].map((control) => ({
    text: controlName(clean, control, edit),
    typed: own.includes(control),
    edit: control,
  }));
}
