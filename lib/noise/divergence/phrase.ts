import { tabulate } from "../../arrays.ts";
import { shuffled, type Random } from "../../random.ts";
import type { Sentence } from "../../text/sentence.ts";
import { plain } from "../../text/spelling.ts";
import { TAGS, type Tag } from "../../text/tags.ts";
import { textsOf } from "../../text/words.ts";
import { isPunctuation, standsAlone, type Edits } from "./edit.ts";

const LENGTHS = [2, 3, 4, 5, 6, 7, 8];
const CONTENT: Tag[] = ["NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM"];
const MOST_DONORS = 20;

const codeOf = (tag: Tag): string => String.fromCharCode(65 + TAGS.indexOf(tag));

/** Sentences to take phrases from. Their tags are one string, a letter a word, so a search for tags is one for text. */
export class PhraseBank {
  private readonly words: string[] = [];
  private codes = "";

  add(sentence: Sentence): void {
    sentence.words.forEach(({ text }, start) => {
      // A first word is capitalised for its place alone.
      const usable = start > 0 && !isPunctuation(text) && standsAlone(sentence, { start, end: start + 1 });
      this.words.push(text);
      this.codes += usable ? codeOf(sentence.tags[start]) : " ";
    });
  }

  /** Some phrases with these tags, from a random place on. */
  *find(tags: Tag[], random: Random): Generator<string[]> {
    const wanted = tags.map(codeOf).join("");
    const after = (place: number): number => {
      const found = this.codes.indexOf(wanted, place + 1);
      return found >= 0 ? found : this.codes.indexOf(wanted);
    };
    const first = after(Math.floor(random() * this.codes.length));
    for (let [place, count] = [first, 0]; place >= 0 && count < MOST_DONORS; count++) {
      yield this.words.slice(place, place + tags.length);
      place = after(place);
      if (place === first) return;
    }
  }
}

/** A span that ends in a content word becomes one with the same tags and none of its content words. */
export function* phraseEdits(sentence: Sentence, bank: PhraseBank, random: Random): Edits {
  const words = textsOf(sentence.words);
  const lengths = LENGTHS.filter((length) => 2 * length <= words.length);
  const spans = lengths.flatMap((length) =>
    tabulate(words.length - length + 1, (start) => ({ start, end: start + length })),
  );
  for (const span of shuffled(spans, random)) {
    const [own, tags] = [words.slice(span.start, span.end), sentence.tags.slice(span.start, span.end)];
    if (own.some(isPunctuation) || !CONTENT.includes(tags.at(-1)!) || !standsAlone(sentence, span)) continue;
    const content = own.filter((_, index) => CONTENT.includes(tags[index])).map(plain);
    for (const phrase of bank.find(tags, random)) {
      if (phrase.some((word) => content.includes(plain(word)))) continue;
      yield { ...span, words: phrase };
      break;
    }
  }
}
