import { alignWords } from "./align.ts";
import type { Language } from "./languages.ts";
import { splitWords, textsOf } from "./words.ts";

/** Aligning longer text on each key would be felt, and it is over the token limit anyway. */
const MAX_WORDS = 300;

/** Writes `text` in place of the clean sentence's characters `[start, end)`. */
interface Patch {
  start: number;
  end: number;
  text: string;
}

function sharedLength(a: string, b: string, fromEnd: boolean): number {
  const at = (text: string, index: number): string | undefined => text.at(fromEnd ? -1 - index : index);
  let length = 0;
  while (length < Math.min(a.length, b.length) && at(a, length) === at(b, length)) length++;
  return length;
}

/** The one patch that turns `from`, which starts at `offset`, into `to`, without the ends that they share. */
function patchBetween(from: string, to: string, offset: number): Patch {
  const tail = sharedLength(from, to, true);
  const [old, text] = [from, to].map((whole) => whole.slice(0, whole.length - tail));
  const head = sharedLength(old, text, false);
  return { start: offset + head, end: offset + old.length, text: text.slice(head) };
}

/** A patch for each stretch between two words that the sentences share, with where that stretch starts. */
function errorPatches(clean: string, noisy: string, language?: Language): (Patch & { stretch: number })[] {
  const [cleanWords, noisyWords] = [clean, noisy].map((text) => splitWords(text, language));
  if (Math.max(cleanWords.length, noisyWords.length) > MAX_WORDS) return [];
  const { cleanOf } = alignWords(textsOf(cleanWords), textsOf(noisyWords), language);
  const shared = noisyWords.flatMap((word, index) => {
    const match = cleanWords[cleanOf[index] ?? -1];
    return match?.text === word.text ? [[match, word]] : [];
  });
  const ends = [clean, noisy].map(({ length }) => ({ start: length, end: length }));
  let [stretch, noisyStart] = [0, 0];
  return [...shared, ends].flatMap(([match, word]) => {
    const [from, to] = [clean.slice(stretch, match.start), noisy.slice(noisyStart, word.start)];
    const patches = from === to ? [] : [{ ...patchBetween(from, to, stretch), stretch }];
    [stretch, noisyStart] = [match.end, word.end];
    return patches;
  });
}

/**
 * The noisy sentence after an edit of the clean one: the edited sentence, with each error that the edit spared.
 * An edit within an error's own word only changes what it is compared with, and leaves the noisy sentence as it is.
 */
export function carryErrors(clean: string, noisy: string, edited: string, language?: Language): string {
  const edit = patchBetween(clean, edited, 0);
  const withinWord = !/\s/.test(clean.slice(edit.start, edit.end) + edit.text) && edit.end - edit.start < clean.length;
  const spansWords = /\S\s+\S/.test(clean.slice(edit.start, edit.end));
  const shift = edited.length - clean.length;
  let result = edited;
  // From the end, so that the offsets of the earlier errors hold.
  for (const { start, end, text, stretch } of errorPatches(clean, noisy, language).reverse()) {
    const isBefore = edit.end <= (spansWords ? stretch : start);
    if (!isBefore && withinWord && edit.start <= end && edit.end <= end) return noisy;
    if (!isBefore && edit.start < end) continue;
    const moved = isBefore ? shift : 0;
    result = result.slice(0, start + moved) + text + result.slice(end + moved);
  }
  return result;
}
