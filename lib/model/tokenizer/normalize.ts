import { readCharsmap } from "./charsmap.ts";
import type { NormalizerSpec } from "./model-file.ts";

export const SPACE = "▁";

/** One normalised character, with the span of the typed text that it came from. */
export interface Character {
  text: string;
  start: number;
  end: number;
}

export function createNormalizer(spec: NormalizerSpec): (text: string) => Character[] {
  const charsmap = readCharsmap(spec.charsmap);
  return (text) => {
    const typed = [...text];
    const result: Character[] = spec.addDummyPrefix && text ? [{ text: SPACE, start: 0, end: 0 }] : [];
    let afterSpace = true;
    for (let index = 0, start = 0; index < typed.length;) {
      const rule = charsmap(typed, index) ?? { length: 1, text: typed[index] };
      let end = start;
      for (let taken = 0; taken < rule.length; taken++) end += typed[index++].length;
      for (const character of rule.text) {
        const isSpace = character === " ";
        if (!(isSpace && afterSpace && spec.removeExtraWhitespace)) {
          result.push({ text: isSpace ? SPACE : character, start, end });
        }
        afterSpace = isSpace;
      }
      start = end;
    }
    while (spec.removeExtraWhitespace && result.at(-1)?.text === SPACE) result.pop();
    return result;
  };
}
