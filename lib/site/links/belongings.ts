import { alignWords } from "../../text/align.ts";
import {
  type Anchor,
  editBetween,
  isSameSentence,
  isSpelledAlike,
  type Keystroke,
  MAX_ALIGNED_WORDS,
  moveAnchor,
  wordAt,
} from "../../text/anchors.ts";
import { applyErrors, type CarriedError, findErrors, moveErrors } from "../../text/carry-errors.ts";
import type { Language } from "../../text/languages.ts";
import type { Tag } from "../../text/tags.ts";
import { splitWords, textsOf } from "../../text/words.ts";
import type { SentenceView } from "./sentence-link.ts";

/**
 * What belongs to the clean sentence or to one of its words, each with its owner. The view has only those whose owner
 * is there; the others wait here, since a word that is half typed is usually whole again a key later.
 */
export interface Belongings {
  errors: CarriedError[];
  /** The word of the error that the charts follow. */
  followed: Anchor | undefined;
  tags: { anchor: Anchor; tag: Tag }[];
  control: { anchor: Anchor; text: string } | undefined;
  reference: { clean: string; text: string } | undefined;
}

export interface Draft {
  view: SentenceView;
  belongings: Belongings;
}

/** For each error, the clean word that is compared. */
function errorWords({ clean = "", noisy = "" }: SentenceView, language?: Language): number[] {
  const [cleanWords, noisyWords] = [clean, noisy].map((text) => textsOf(splitWords(text, language)));
  if (Math.max(cleanWords.length, noisyWords.length) > MAX_ALIGNED_WORDS) return [];
  return alignWords(cleanWords, noisyWords, { language }).differences.map((difference) => difference.clean);
}

function followedWord(view: SentenceView, language?: Language): number | undefined {
  return errorWords(view, language).slice(0, view.error).at(-1);
}

export function belongingsOf(view: SentenceView, language?: Language): Belongings {
  const { clean = "", noisy = "", control, reference } = view;
  const words = splitWords(clean, language);
  const followed: Anchor | undefined = words[followedWord(view, language) ?? -1];
  return {
    errors: findErrors(clean, noisy, language),
    followed,
    tags: words.flatMap((anchor, word) => (view.tags[word] ? [{ anchor, tag: view.tags[word] }] : [])),
    control: control && followed ? { anchor: followed, text: control } : undefined,
    reference: reference ? { clean, text: reference } : undefined,
  };
}

function controlFor(view: SentenceView, { control }: Belongings, language?: Language): string | undefined {
  const word = control && wordAt(control.anchor, splitWords(view.clean ?? "", language));
  return control && word === followedWord(view, language) ? control.text : undefined;
}

function referenceFor({ clean = "" }: SentenceView, { reference }: Belongings): string | undefined {
  return reference && isSameSentence(reference.clean, clean) ? reference.text : undefined;
}

/** Any change but typing in the clean sentence. What it does not name stays only if its owner does. */
export function applyChange(draft: Draft, change: Partial<SentenceView>, language?: Language): Draft {
  const names = (...keys: (keyof SentenceView)[]): boolean => keys.some((key) => key in change);
  if (!names("clean", "noisy", "error", "tags", "control", "reference"))
    return { ...draft, view: { ...draft.view, ...change } };
  const isNew = names("clean") && change.clean !== draft.view.clean;
  const isOtherPair = isNew || (names("noisy") && change.noisy !== draft.view.noisy);
  const view = {
    ...draft.view,
    ...(isNew && { tags: {}, control: undefined }),
    ...(isOtherPair && { patch: undefined }),
    ...change,
  };
  const belongings = {
    ...belongingsOf(view, language),
    ...(!isNew && !names("control") && { control: draft.belongings.control }),
    ...(!names("reference") && { reference: draft.belongings.reference }),
  };
  if (!names("control")) view.control = controlFor(view, belongings, language);
  if (!names("reference")) view.reference = referenceFor(view, belongings);
  return { view, belongings };
}

export interface Typing {
  clean: string;
  keystroke?: Keystroke;
  /** Whether the noisy sentence is rewritten too. */
  noisyFollows: boolean;
}

/** An edit of the clean sentence. */
export function applyTyping(draft: Draft, { clean, keystroke, noisyFollows }: Typing, language?: Language): Draft {
  const edit = editBetween(draft.view.clean ?? "", clean, keystroke);
  const words = splitWords(clean, language);
  function moved<T extends { anchor: Anchor }>(item: T | undefined): T | undefined {
    const anchor = item && moveAnchor(item.anchor, edit, words);
    return anchor ? { ...item, anchor } : undefined;
  }
  const { errors, followed, tags, control, reference } = draft.belongings;
  const belongings: Belongings = {
    errors: moveErrors(errors, edit, words),
    followed: (followed && moveAnchor(followed, edit, words)) ?? undefined,
    tags: tags.flatMap((item) => moved(item) ?? []),
    control: moved(control),
    reference,
  };

  const view = { ...draft.view, clean, patch: undefined };
  if (noisyFollows) view.noisy = applyErrors(clean, belongings.errors, language);
  const compared = errorWords(view, language);
  const word = belongings.followed ? wordAt(belongings.followed, words) : -1;
  // A missing or extra word is measured at its neighbour, which may have an error of its own.
  if (compared[view.error - 1] !== word) view.error = compared.indexOf(word) + 1 || 1;
  view.tags = Object.fromEntries(
    belongings.tags.flatMap(({ anchor, tag }) => {
      const tagged = wordAt(anchor, words);
      return isSpelledAlike(words[tagged].text, anchor.text) ? [[tagged, tag]] : [];
    }),
  );
  view.control = controlFor(view, belongings, language);
  view.reference = referenceFor(view, belongings);
  return { view, belongings };
}
