import { type Measure, type Prefix, PREFIXES } from "../../divergence/experiment/measures.ts";
import { CORRUPTION_TYPES, type CorruptionType } from "../../divergence/synthetic/types.ts";
import {
  choiceField,
  type Field,
  type Fields,
  readLink,
  type ReadLink,
  switchField,
  textField,
  writeLink,
} from "./link-format.ts";
import { listField } from "./list-field.ts";
import { sentenceField } from "./sentence-link.ts";

// Every key of the divergence page's link. docs/reference.md lists them, and none may change its meaning.

export const QUALITY_MEASURES = ["bleu", "meteor", "lengthRatio"] as const satisfies Measure[];

/** What is shown below the pair. */
export interface ResultsView {
  /** The ids of the user's own tagged corpus and results, which only their browser has. */
  own?: string[];
  /** The highest score that a tagged corpus keeps. If left out, its tagger's safe one. */
  threshold?: number;
  test?: string;
  beams?: number;
  measure: (typeof QUALITY_MEASURES)[number];
  prefix: Prefix;
  /** Draws confidence by time step less the baseline's. */
  change: boolean;
}

export interface DivergenceView extends ResultsView {
  source?: string;
  target?: string;
  /** What made the source from `original`. */
  corruption?: CorruptionType;
  original?: string;
  /** The words that the corruption made DIV, from 0. */
  sourceChanges: number[];
  targetChanges: number[];
  embed: boolean;
}

/** A link counts words from 1. */
function wordsField(key: string): Field<number[]> {
  return {
    key,
    absent: [],
    read(text, complain) {
      if (/^[1-9]\d{0,3}(,[1-9]\d{0,3})*$/.test(text)) return text.split(",").map((word) => Number(word) - 1);
      complain();
      return [];
    },
    write: (words) => words.map((word) => word + 1).join(",") || undefined,
  };
}

const beamsField: Field<number | undefined> = {
  key: "beams",
  absent: undefined,
  read: (text, complain) => (/^[1-9]\d{0,2}$/.test(text) ? Number(text) : void complain()),
  write: (beams) => beams?.toString(),
};

const thresholdField: Field<number | undefined> = {
  key: "threshold",
  absent: undefined,
  read: (text, complain) => (/^(0(\.\d{1,4})?|1)$/.test(text) ? Number(text) : void complain()),
  write: (threshold) => threshold?.toString(),
};

const FIELDS: Fields<DivergenceView> = {
  embed: switchField("embed"),
  own: listField("own"),
  threshold: thresholdField,
  test: textField("test"),
  beams: beamsField,
  measure: choiceField("measure", QUALITY_MEASURES, "bleu"),
  prefix: choiceField("prefix", PREFIXES, "reference"),
  change: switchField("change"),
  corruption: choiceField("corruption", CORRUPTION_TYPES, undefined),
  sourceChanges: wordsField("source-div"),
  targetChanges: wordsField("target-div"),
  original: sentenceField("original"),
  source: sentenceField("source"),
  target: sentenceField("target"),
};

const VERSION = 1;

export function readDivergenceLink(fragment: string): ReadLink<DivergenceView> {
  const { view, problems } = readLink(FIELDS, fragment, VERSION);
  const isCut = view.target === undefined && (view.source ?? view.original ?? view.corruption) !== undefined;
  return { view, problems: isCut ? [...problems, "This link is damaged: it ends before the French side."] : problems };
}

/** What is left out of `view` is left out of the link. */
export function writeDivergenceLink(view: Partial<DivergenceView>): string {
  // Mail and chat programs cut a full stop off the end of a link.
  return writeLink(FIELDS, { ...readLink(FIELDS, "").view, ...view }, VERSION).replace(/\.$/, "%2E");
}
