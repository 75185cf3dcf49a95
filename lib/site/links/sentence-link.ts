import { MAX_CHARACTERS } from "../../base/limits.ts";
import {
  type Ablation,
  ABLATIONS,
  canonicalMask,
  formatHead,
  formatMask,
  type Head,
  type MaskEntry,
  parseHead,
  parseMaskEntry,
  splitMask,
} from "../../model/mask.ts";
import { type Precision, PRECISIONS } from "../../model/pack/manifest.ts";
import { HEAD_MEASURES, type HeadMeasure } from "../../sentence/readings.ts";
import { type Tag, TAGS } from "../../text/tags.ts";
import { formatPatch, parsePatch, type Patch } from "../../tracing/patch.ts";
import { HUB_FIELDS, type HubChoice } from "./hub-fields.ts";
import {
  choiceField,
  type Field,
  type Fields,
  type ReadLink,
  readMeasuresLink,
  switchField,
  textField,
  writeLink,
} from "./link-format.ts";

// Every key of the sentence page's link. docs/reference.md lists them, and none may change its meaning.

const GRIDS = ["knockouts", "parts"] as const;

export interface VariantChoice {
  /** If left out, the model as it came. */
  variant?: string;
  /** A second variant, which the first is compared with. */
  compare?: string;
}

/** Which model runs. What is left out is the site's default. */
export interface ModelChoice extends VariantChoice, HubChoice {
  /** Its id on this site or in this browser. `hub` comes before it. */
  model?: string;
  comparedRevision?: string;
  precision: Precision;
  source?: string;
  target?: string;
  probes?: string;
}

/** All that decides what the sentence page shows. */
export interface SentenceView extends ModelChoice {
  clean?: string;
  noisy?: string;
  /** The user's corrections, by the clean sentence's words, from 0. */
  tags: Record<number, Tag>;
  /** A control word of the user's own, for the error that the charts follow. */
  control?: string;
  mask: MaskEntry[];
  maskBoth: boolean;
  /** Of the mask, and of the knock-outs. */
  ablation: Ablation;
  /** The paper's distance and probe scores, in place of the standardised and the calibrated ones. */
  published: boolean;
  /** Which of several errors the charts follow, from 1. */
  error: number;
  /** How many words past the error a decoder-only model is read. */
  after: number;
  /** If left out, the probe that fits the error. */
  probe?: string;
  measure: HeadMeasure;
  /** The head whose attention is shown in place of its layer's Robustness Head. */
  head?: Head;
  attention: "tags" | "words";
  corpusMean: boolean;
  translate: boolean;
  /** A decoder-only model's trace. A translator's opens with its translations. */
  trace: boolean;
  /** In place of the checkpoint's own search. */
  greedy: boolean;
  /** A translation to score against. */
  reference?: string;
  /** Adds the translation with this patch. */
  patch?: Patch;
  /** What is done to each head in the second half's grid. */
  grid: (typeof GRIDS)[number];
  embed: boolean;
}

export function sentenceField(key: string): Field<string | undefined> {
  return {
    ...textField(key),
    read(text, complain) {
      if (text.length <= MAX_CHARACTERS) return text;
      const [length, kept] = [text.length, MAX_CHARACTERS].map((count) => count.toLocaleString("en"));
      complain(`This link's ${key} sentence has ${length} characters, far too many. Only the first ${kept} are shown.`);
      return text.slice(0, MAX_CHARACTERS);
    },
  };
}

const maskField: Field<MaskEntry[]> = {
  key: "mask",
  absent: [],
  read(text, complain) {
    const heads = splitMask(text).map(parseMaskEntry);
    if (heads.includes(null)) complain();
    return canonicalMask(heads.filter((head) => head !== null));
  },
  write: (mask) => formatMask(mask) || undefined,
};

const headField: Field<Head | undefined> = {
  key: "head",
  absent: undefined,
  read: (text, complain) => parseHead(text) ?? void complain(),
  write: (head) => head && formatHead(head),
};

const patchField: Field<Patch | undefined> = {
  key: "patch",
  absent: undefined,
  read: (text, complain) => parsePatch(text) ?? void complain(),
  write: (patch) => patch && formatPatch(patch),
};

/** As in `3:VERB,5:NOUN`, where words count from 1. */
const tagsField: Field<Record<number, Tag>> = {
  key: "tags",
  absent: {},
  read(text, complain) {
    const entries = text.split(",").flatMap((part) => {
      const [, word, name] = /^([1-9]\d{0,3}):(\w+)$/.exec(part) ?? [];
      const tag = TAGS.find((known) => known === name);
      return tag ? [[Number(word) - 1, tag] as const] : [];
    });
    if (entries.length < text.split(",").length) complain();
    return Object.fromEntries(entries);
  },
  write: (tags) =>
    Object.entries(tags)
      .map(([word, tag]) => `${Number(word) + 1}:${tag}`)
      .join(",") || undefined,
};

/** A whole number, which is `least` if it is absent. */
function countField(key: string, least: number): Field<number> {
  return {
    key,
    absent: least,
    read(text, complain) {
      if (/^(0|[1-9]\d{0,3})$/.test(text) && Number(text) >= least) return Number(text);
      complain();
      return least;
    },
    write: (count) => (count === least ? undefined : String(count)),
  };
}

export const VARIANT_FIELDS: Fields<VariantChoice> = { variant: textField("variant"), compare: textField("compare") };

/** A link that names its `last` key near its start shows by itself whether it was cut. */
const SENTENCE_FIELDS: Fields<SentenceView & { last?: "rev" }> = {
  last: choiceField("last", ["rev"] as const, undefined),
  model: textField("model"),
  hub: HUB_FIELDS.hub,
  size: HUB_FIELDS.size,
  ...VARIANT_FIELDS,
  precision: choiceField("precision", PRECISIONS, "int8"),
  source: textField("source"),
  target: textField("target"),
  probes: textField("probes"),
  clean: sentenceField("clean"),
  noisy: sentenceField("noisy"),
  tags: tagsField,
  control: sentenceField("control"),
  mask: maskField,
  maskBoth: switchField("both"),
  ablation: choiceField("ablation", ABLATIONS, "zero"),
  published: switchField("published"),
  error: countField("error", 1),
  after: countField("after", 0),
  probe: textField("probe"),
  measure: choiceField("measure", HEAD_MEASURES, "gain"),
  head: headField,
  attention: choiceField("attention", ["tags", "words"], "tags"),
  corpusMean: switchField("mean"),
  translate: switchField("translate"),
  trace: switchField("trace"),
  greedy: switchField("greedy"),
  reference: sentenceField("reference"),
  patch: patchField,
  grid: choiceField("grid", GRIDS, "knockouts"),
  embed: switchField("embed"),
  comparedRevision: textField("rev2"),
  // Last, since mail and chat programs cut a full stop off the end of a link.
  revision: HUB_FIELDS.revision,
};

export function readSentenceLink(fragment: string): ReadLink<SentenceView> {
  const {
    view: { last, ...view },
    problems,
  } = readMeasuresLink(SENTENCE_FIELDS, fragment);
  const isCut = (last && view.revision === undefined) || (view.clean === undefined) !== (view.noisy === undefined);
  return {
    view,
    problems: isCut
      ? [...problems, "This link is damaged: it seems to be cut short. What is left of it is shown."]
      : problems,
  };
}

/** What is left out of `view` is left out of the link. */
export function writeSentenceLink(view: Partial<SentenceView>): string {
  return writeLink(SENTENCE_FIELDS, {
    ...readSentenceLink("").view,
    ...view,
    // A hub model's id means something only in the browser that holds it.
    ...(view.hub && { model: undefined }),
    last: view.revision === undefined ? undefined : "rev",
  });
}
