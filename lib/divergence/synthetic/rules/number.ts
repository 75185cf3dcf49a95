import { pick, type Random, shuffled } from "../../../base/random.ts";
import type { Sentence } from "../../../text/sentence.ts";
import { plain } from "../../../text/spelling.ts";
import { inCaseOf } from "../../../text/words.ts";
import type { Edits } from "../edit.ts";

/** "One" is left out, since the noun after it would have to change too. */
const SPELLED = [
  "two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty",
  "hundred thousand million billion",
  "hundreds thousands millions",
  "second third fourth fifth sixth",
].map((words) => words.split(" "));

const YEAR = /^(1[89]|20)\d\d$/;

/** One digit changes. A year keeps its century, so that the number is as likely as the one it replaces. */
function otherDigits(digits: string, random: Random): string {
  const place = pick([...Array(digits.length).keys()].slice(YEAR.test(digits) ? 2 : 0), random);
  const allowed = digits.length === 1 ? "23456789" : place === 0 ? "123456789" : "0123456789";
  const others = [...allowed].filter((digit) => digit !== digits[place]);
  return digits.slice(0, place) + pick(others, random) + digits.slice(place + 1);
}

/** A number, in digits or in words, becomes another of its kind. */
export function* numberEdits({ words }: Sentence, random: Random): Edits {
  for (const start of shuffled([...words.keys()], random)) {
    const { text } = words[start];
    const span = { start, end: start + 1 };
    const others = SPELLED.find((kind) => kind.includes(plain(text)))?.filter((word) => word !== plain(text));
    if (others) yield { ...span, words: [inCaseOf(text, pick(others, random))] };
    else if (/^\d+$/.test(text) && !/^(1|0+)$/.test(text)) yield { ...span, words: [otherDigits(text, random)] };
  }
}
