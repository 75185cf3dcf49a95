import { type Anchor, type Edit, MAX_ALIGNED_WORDS, moveAnchor, wordAt } from "./anchors.ts";
import { DEFAULT_LANGUAGE, type Language, WORD_LISTS } from "./languages.ts";
import { counterpartsInOrder } from "./pairing.ts";
import { isElided, plain } from "./spelling.ts";
import { inCaseOf, splitWords, textsOf, type Word } from "./words.ts";

/** A word with the space before it. */
interface Piece {
  gap: string;
  text: string;
}

/** One word of difference, held to the clean sentence so that it can follow that through edits. */
export interface CarriedError extends Piece {
  kind: "replaced" | "missing" | "before" | "after";
  /** Its own word. An extra word stands before or after the first, and needs its other neighbour too. */
  anchors: Anchor[];
}

function piecesOf(text: string, words: Word[]): Piece[] {
  return words.map((word, index) => ({ gap: text.slice(words[index - 1]?.end ?? 0, word.start), text: word.text }));
}

export function findErrors(clean: string, noisy: string, language?: Language): CarriedError[] {
  const [cleanWords, noisyWords] = [clean, noisy].map((text) => splitWords(text, language));
  // An empty sentence is one that is still to be typed, not one whose every word is missing.
  if (noisyWords.length === 0 || cleanWords.length === 0) return [];
  if (Math.max(cleanWords.length, noisyWords.length) > MAX_ALIGNED_WORDS) return [];
  const cleanOf = counterpartsInOrder(textsOf(cleanWords), textsOf(noisyWords), language);
  const errors = cleanWords
    .filter((_, word) => !cleanOf.includes(word))
    .map((word): CarriedError => ({ kind: "missing", gap: "", text: "", anchors: [word] }));
  let next = 0;
  piecesOf(noisy, noisyWords).forEach((piece, index) => {
    const word = cleanOf[index];
    if (word === null) {
      const anchors = cleanWords.slice(Math.max(0, next - 1), next + 1);
      errors.push({ ...piece, kind: next === 0 ? "before" : "after", anchors });
      return;
    }
    if (cleanWords[word].text !== piece.text) errors.push({ ...piece, kind: "replaced", anchors: [cleanWords[word]] });
    next = word + 1;
  });
  // A word that is missing here and extra there has moved, and its two halves stand or fall together.
  const lost = errors.filter(({ kind }) => kind === "missing");
  for (const extra of errors.filter(({ kind }) => kind === "before" || kind === "after")) {
    const half = lost.find(({ anchors }) => anchors.length === 1 && plain(anchors[0].text) === plain(extra.text));
    if (half)
      [half.anchors, extra.anchors] = [
        [...half.anchors, ...extra.anchors],
        [...extra.anchors, ...half.anchors],
      ];
  }
  return errors;
}

/** An error goes when its word goes. `words` are those of the edited sentence. */
export function moveErrors(errors: CarriedError[], edit: Edit, words: Word[]): CarriedError[] {
  return errors.flatMap((error) => {
    const anchors = error.anchors.map((anchor) => moveAnchor(anchor, edit, words));
    return anchors.every((anchor) => anchor !== null) ? [{ ...error, anchors }] : [];
  });
}

/** An article can be wrong for any article, and a preposition for any preposition. "Cats" is wrong only for "cat". */
function takesSameErrors(a: string, b: string, language: Language): boolean {
  const { ARTICLES, PREPOSITIONS } = WORD_LISTS[language];
  return plain(a) === plain(b) || [ARTICLES, PREPOSITIONS].some((list) => list.has(plain(a)) && list.has(plain(b)));
}

/** Adds a space only where two words would run into one. */
function join(pieces: Piece[], language: Language): string {
  return pieces
    .map(({ gap, text }, index) => {
      const last = pieces[index - 1]?.text;
      const merges = last && !gap && splitWords(last + text, language)[0].text !== last;
      return (merges ? " " : gap) + text;
    })
    .join("");
}

/** The noisy sentence. An error whose word is half typed, or has run into its neighbour, waits for it to be whole again. */
export function applyErrors(clean: string, errors: CarriedError[], language: Language = DEFAULT_LANGUAGE): string {
  const words = splitWords(clean, language);
  const shown = errors.flatMap((error) => {
    const places = error.anchors.map((anchor) => wordAt(anchor, words));
    const stands = places.every((word, index) =>
      takesSameErrors(words[word].text, error.anchors[index].text, language),
    );
    return stands ? [{ ...error, word: places[0] }] : [];
  });
  if (shown.length === 0) return clean;

  const pieces: Piece[] = [];
  /** The space that an error leaves to the next word, in place of that word's own. */
  let leftGap: string | undefined;
  function add({ gap, text }: Piece, isError: boolean): void {
    pieces.push({ gap: /^[\p{L}\p{N}]/u.test(text) ? (leftGap ?? gap) : gap, text });
    leftGap = isError && language === "fr" && isElided(text) ? "" : undefined;
  }
  piecesOf(clean, words).forEach((piece, word) => {
    const ofKind = (kind: CarriedError["kind"]): CarriedError[] =>
      shown.filter((error) => error.word === word && error.kind === kind);
    const [replaced] = ofKind("replaced");
    for (const extra of ofKind("before")) add({ ...extra, gap: extra.gap || piece.gap }, true);
    if (replaced) {
      const isAsItWas = piece.text === replaced.anchors[0].text;
      add({ ...piece, text: isAsItWas ? replaced.text : inCaseOf(piece.text, replaced.text.toLowerCase()) }, true);
    } else if (ofKind("missing").length > 0) leftGap ??= piece.gap;
    else add(piece, false);
    for (const extra of ofKind("after")) add(extra, true);
  });
  return join(pieces, language) + clean.slice(words.at(-1)!.end);
}
