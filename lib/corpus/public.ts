import { languageName } from "../base/format.ts";
import type { CorpusFormat } from "./entry.ts";
import { publicFile, type PublicFile } from "./public-files.ts";

export interface PublicCorpus {
  description: string;
  /** A code such as "de". */
  language: string;
  format: CorpusFormat;
  credit: string;
  /** Read one after another, as if they were one file. */
  files: PublicFile[];
  /** Lines that are good text, but translate other sentences than theirs. */
  misaligned?: Stretch[];
}

/** The first line and the last, from 1. */
export type Stretch = readonly [first: number, last: number];

export function isWithin(line: number, stretches: readonly Stretch[] = []): boolean {
  return stretches.some(([first, last]) => line >= first && line <= last);
}

function ntrex(language: string, side: string): PublicCorpus {
  return {
    description: `News, the ${languageName(language)} side of NTREX-128`,
    language,
    format: "text",
    credit: "NTREX-128, Microsoft Translator, CC BY-SA 4.0",
    files: [publicFile(`ntrex/newstest2019-${side}.txt`)],
  };
}

function wmt(language: string, extension: string, years: number[]): PublicCorpus {
  return {
    description: `News, the ${languageName(language)} side of newstest ${years.join(", ")}`,
    language,
    format: "text",
    credit: "WMT shared task test sets, for research use",
    files: years.map((year) => publicFile(`wmt/newstest${year}.${extension}`)),
  };
}

function tico19(language: string, extension: string): PublicCorpus {
  return {
    description: `Medical text, the ${languageName(language)} side of TICO-19's test set`,
    language,
    format: "text",
    credit: "TICO-19, the Translation Initiative for COVID-19, CC0",
    files: [publicFile(`tico19/tico19-test.${extension}`)],
  };
}

function treebank(language: string, name: keyof typeof TREEBANKS, set: "train" | "dev" | "test"): PublicCorpus {
  const { genre, licence } = TREEBANKS[name];
  return {
    description: `${genre} with gold tags, the ${set} set`,
    language,
    format: "conllu",
    credit: `Universal Dependencies ${languageName(language)} ${name.toUpperCase()}, ${licence}`,
    files: [publicFile(`ud/${language}_${name}-ud-${set}.conllu`)],
  };
}

const TREEBANKS = {
  ewt: { genre: "Web text", licence: "CC BY-SA 4.0" },
  gsd: { genre: "News, reviews and Wikipedia", licence: "CC BY-SA 4.0" },
  pud: { genre: "News and Wikipedia", licence: "CC BY-SA 3.0" },
};

const WMT_TRAIN = [2009, 2010, 2011, 2012];
const WMT_DEV = [2013];

/** A name that ends in a language's code is the translation of the one without it. */
export const PUBLIC_CORPORA: Readonly<Record<string, PublicCorpus>> = {
  ntrex: ntrex("en", "src.eng"),
  "ntrex-fr": ntrex("fr", "ref.fra"),
  "ntrex-de": ntrex("de", "ref.deu"),
  "wmt-train": wmt("en", "eng", WMT_TRAIN),
  "wmt-train-fr": wmt("fr", "fra", WMT_TRAIN),
  "wmt-train-de": wmt("de", "deu", WMT_TRAIN),
  "wmt-dev": wmt("en", "eng", WMT_DEV),
  "wmt-dev-fr": wmt("fr", "fra", WMT_DEV),
  "wmt-dev-de": wmt("de", "deu", WMT_DEV),
  tico19: tico19("en", "eng"),
  "tico19-fr": {
    ...tico19("fr", "fra"),
    misaligned: [
      [425, 698],
      [786, 810],
    ],
  },
  pud: treebank("en", "pud", "test"),
  "pud-fr": treebank("fr", "pud", "test"),
  "ewt-train": treebank("en", "ewt", "train"),
  "ewt-dev": treebank("en", "ewt", "dev"),
  "ewt-test": treebank("en", "ewt", "test"),
  "gsd-dev": treebank("fr", "gsd", "dev"),
  "gsd-test": treebank("fr", "gsd", "test"),
};

export function publicCorpus(name: string): PublicCorpus | null {
  return Object.hasOwn(PUBLIC_CORPORA, name) ? PUBLIC_CORPORA[name] : null;
}
