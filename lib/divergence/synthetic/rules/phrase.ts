import { tabulate } from "../../../base/arrays.ts";
import { type Random, shuffled } from "../../../base/random.ts";
import type { Sentence } from "../../../text/sentence.ts";
import { plain } from "../../../text/spelling.ts";
import type { Tag } from "../../../text/tags.ts";
import type { Span } from "../../../text/tree.ts";
import { textsOf } from "../../../text/words.ts";
import { type Edits, isPunctuation, standsAlone } from "../edit.ts";

const LENGTHS = [2, 3, 4, 5, 6, 7, 8];
const CONTENT: Tag[] = ["NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM"];
const MOST_DONORS = 20;
const FIRST_LETTER = 65;
/** These decide the grammar of the words around them, so a phrase keeps them. */
const KEPT: Tag[] = ["AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ"];
const ENDING = /(?<![su])s$|'s?$|ing$|ed$/;

/** What another word must share with this one to be grammatical in its place: its tag, and its number or tense. */
function formOf(text: string, tag: Tag): string {
  const word = plain(text);
  if (KEPT.includes(tag) || word === "of") return `${tag} ${word.replace(/^an$/, "a")}`;
  const [ending = ""] = ENDING.exec(word) ?? [];
  return tag === "VERB" || ending.includes("'") || (tag === "NOUN" && ending === "s") ? `${tag} ${ending}` : tag;
}

/** Sentences to take phrases from. Their forms are one string, a letter a word, so a search for forms is one for text. */
export class PhraseBank {
  private readonly words: string[] = [];
  private readonly letters = new Map<string, string>();
  private codes = "";

  add(sentence: Sentence): void {
    sentence.words.forEach(({ text }, start) => {
      // A first word is capitalised for its place alone.
      const usable = start > 0 && !isPunctuation(text) && standsAlone(sentence, { start, end: start + 1 });
      this.words.push(text);
      this.codes += usable ? this.letterOf(sentence, start) : " ";
    });
  }

  private letterOf({ words, tags }: Sentence, word: number): string {
    const form = formOf(words[word].text, tags[word]);
    if (!this.letters.has(form)) this.letters.set(form, String.fromCharCode(FIRST_LETTER + this.letters.size));
    return this.letters.get(form)!;
  }

  /** Some phrases with the forms of the span's words, from a random place on. */
  *find(sentence: Sentence, { start, end }: Span, random: Random): Generator<string[]> {
    const wanted = tabulate(end - start, (word) => this.letterOf(sentence, start + word)).join("");
    const after = (place: number): number => {
      const found = this.codes.indexOf(wanted, place + 1);
      return found >= 0 ? found : this.codes.indexOf(wanted);
    };
    const first = after(Math.floor(random() * this.codes.length));
    for (let [place, count] = [first, 0]; place >= 0 && count < MOST_DONORS; count++) {
      yield this.words.slice(place, place + wanted.length);
      place = after(place);
      if (place === first) return;
    }
  }
}

/** A span that ends in a content word becomes one with the same forms and none of its content words. */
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
    for (const phrase of bank.find(sentence, span, random)) {
      // The word before may have chosen this preposition.
      if (tags[0] === "ADP" && plain(phrase[0]) !== plain(own[0])) continue;
      if (phrase.some((word) => content.includes(plain(word)))) continue;
      yield { ...span, words: phrase };
      break;
    }
  }
}
