import { languageName } from "../base/format.ts";
import type { CorpusFormat } from "./entry.ts";
import { publicFile, type PublicFile, publicFilesIn } from "./public-files.ts";

export interface PublicCorpus {
  description: string;
  /** A code such as "de". */
  language: string;
  format: CorpusFormat;
  credit: string;
  /** Read one after another, as if they were one file. */
  files: PublicFile[];
  /** Each file is a set of minimal pairs, which its lines do not name. */
  filesAreSets?: true;
  /** For a corpus that comes with Errata, and so has no `files` to download: its path below `public/`. */
  shipped?: string;
  /** Makes `files` learners' text, which this corrects line for line. */
  corrections?: PublicFile;
  /** It holds errors, so it is no translation of another corpus, whatever its name. */
  hasErrors?: true;
  /** Its terms forbid commercial use, and would bind whatever is trained on it. */
  measureOnly?: true;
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

function blimp(what: string, files: PublicFile[]): PublicCorpus {
  return {
    description: `Minimal pairs, ${what}`,
    language: "en",
    format: "table",
    credit: "BLiMP, Warstadt et al. 2020, CC BY 4.0",
    files,
    hasErrors: true,
  };
}

/** Each under its name, as in `blimp-anaphor_number_agreement`. */
const BLIMP_SETS = Object.fromEntries(
  publicFilesIn("blimp/").map((file) => {
    const set = file.path.slice("blimp/".length, -".jsonl".length);
    return [`blimp-${set}`, blimp(`BLiMP's set ${set}`, [file])];
  }),
);

function clams(language: string): PublicCorpus {
  return {
    description: `Minimal pairs of subject-verb agreement, three ${languageName(language)} sets of CLAMS`,
    language,
    format: "table",
    credit: "CLAMS, Mueller et al. 2020, Apache-2.0",
    files: publicFilesIn(`clams/${language}_evalset/`),
    filesAreSets: true,
    hasErrors: true,
  };
}

function cweb(...sets: ("dev" | "test")[]): PublicCorpus {
  return {
    description: `Corrected web text with ERRANT's types, CWEB-G's ${sets.join(" and ")} text`,
    language: "en",
    format: "m2",
    credit: "CWEB, Flachs et al. 2020, CC BY-NC-SA 4.0",
    files: sets.map((set) => publicFile(`cweb/CWEB-G.${set}.m2`)),
    hasErrors: true,
    measureOnly: true,
  };
}

const WMT_TRAIN = [2009, 2010, 2011, 2012];
const WMT_DEV = [2013];

/** A name that ends in a language's code is the translation of the one without it, unless it `hasErrors`. */
export const PUBLIC_CORPORA: Readonly<Record<string, PublicCorpus>> = {
  everyday: {
    description: "Everyday sentences, written by a language model for Errata",
    language: "en",
    format: "text",
    credit: "Errata's everyday sentences, MIT",
    files: [],
    shipped: "corpora/everyday.txt",
  },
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
  blimp: blimp("BLiMP's sets on agreement and participles", publicFilesIn("blimp/")),
  ...BLIMP_SETS,
  clams: clams("en"),
  "clams-fr": clams("fr"),
  // Its M2 file was aligned by a program, word by word, and names edits such as #Del#, which are no error types.
  jfleg: {
    description: "Learners' sentences with their first corrections, JFLEG's development set",
    language: "en",
    format: "text",
    credit: "JFLEG, Napoles et al. 2017, CC BY-NC-SA 4.0",
    files: [publicFile("jfleg/dev.src")],
    corrections: publicFile("jfleg/dev.ref0"),
    hasErrors: true,
    measureOnly: true,
  },
  cweb: cweb("dev", "test"),
  "cweb-dev": cweb("dev"),
  "cweb-test": cweb("test"),
};

/** The names to offer to someone who gave `asked`. BLiMP's many sets are spelt out only for one who tried for a set. */
export function publicNames(asked: string, language?: string): string[] {
  const names = Object.keys(PUBLIC_CORPORA).filter((name) => !language || PUBLIC_CORPORA[name].language === language);
  if (!language && /^blimp/i.test(asked)) return names.filter((name) => name.startsWith("blimp"));
  return [...new Set(names.map((name) => (name in BLIMP_SETS ? "blimp-SET" : name)))];
}

export function publicCorpus(name: string): PublicCorpus | null {
  return Object.hasOwn(PUBLIC_CORPORA, name) ? PUBLIC_CORPORA[name] : null;
}
