import type { CorpusFormat } from "./entry.ts";

export interface PublicFile {
  /** Its place in a local folder of corpora. */
  path: string;
  /** The GitHub repository, commit and folder that hold it. */
  upstream: string;
  bytes: number;
  sha256: string;
}

export interface PublicCorpus {
  description: string;
  format: CorpusFormat;
  credit: string;
  /** Read one after another, as if they were one file. */
  files: PublicFile[];
}

const NTREX = "MicrosoftTranslator/NTREX/8561f6a622db9edad1217683e5c83daefd8bb2bf/NTREX-128";
const WMT = "Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/testsets/eng-fra";
const PUD = "UniversalDependencies/UD_English-PUD/f16eba4ae7f3d161870ed320676c5088b8fa476c";
const EWT = "UniversalDependencies/UD_English-EWT/15d613d8447b3478787d4c278730a1e48a945efb";

const WMT_CREDIT = "WMT shared task test sets, for research use";
const EWT_CREDIT = "Universal Dependencies English EWT, CC BY-SA 4.0";

export const PUBLIC_CORPORA: Readonly<Record<string, PublicCorpus>> = {
  ntrex: {
    description: "News, the English source of NTREX-128",
    format: "text",
    credit: "NTREX-128, Microsoft Translator, CC BY-SA 4.0",
    files: [
      {
        path: "ntrex/newstest2019-src.eng.txt",
        upstream: NTREX,
        bytes: 251739,
        sha256: "389e8f5796c66db4f646dfad33e1ec622d74767af5ef112b42a1f2cd814df3cc",
      },
    ],
  },
  "wmt-train": {
    description: "News, the English side of newstest 2009 to 2012",
    format: "text",
    credit: WMT_CREDIT,
    files: [
      {
        path: "wmt/newstest2009.eng",
        upstream: WMT,
        bytes: 345562,
        sha256: "3fc92718e7b994ca0a5dc57e63b68d5c80244a56e5bb1cec11d2e8dd10b3ff3c",
      },
      {
        path: "wmt/newstest2010.eng",
        upstream: WMT,
        bytes: 328648,
        sha256: "1ebece77e333965cbc66fde735a6f17e026b4d6690f4f7fdaba839b7bdadac3b",
      },
      {
        path: "wmt/newstest2011.eng",
        upstream: WMT,
        bytes: 396884,
        sha256: "d387569743c0fa9097df4d4e2c1dd9e6ba9ef3cee6e0f473da3204c887dcf8fd",
      },
      {
        path: "wmt/newstest2012.eng",
        upstream: WMT,
        bytes: 381734,
        sha256: "f9e51f85c4948033fc7d77ef427f4d88908a8dd3f778970f62d0baafac3ff97e",
      },
    ],
  },
  "wmt-dev": {
    description: "News, the English side of newstest 2013",
    format: "text",
    credit: WMT_CREDIT,
    files: [
      {
        path: "wmt/newstest2013.eng",
        upstream: WMT,
        bytes: 332974,
        sha256: "ace268a1d9724ca76f6d8e5c720ffdc08f01bdce45630ed8b269dc7918e1c16e",
      },
    ],
  },
  pud: {
    description: "News and Wikipedia, with gold tags",
    format: "conllu",
    credit: "Universal Dependencies English PUD, CC BY-SA 3.0",
    files: [
      {
        path: "ud/en_pud-ud-test.conllu",
        upstream: PUD,
        bytes: 1386858,
        sha256: "c80584f2bc2b31d5bada78a1136f9feec7ac49e5e18898db02dea434b5b8f0aa",
      },
    ],
  },
  "ewt-train": {
    description: "Web text with gold tags, the training set",
    format: "conllu",
    credit: EWT_CREDIT,
    files: [
      {
        path: "ud/en_ewt-ud-train.conllu",
        upstream: EWT,
        bytes: 14203025,
        sha256: "3fb78e2b55482c8ee00caa653af436c88c9e5bc9a73ce26e4ae3ddc79d2b7e7b",
      },
    ],
  },
  "ewt-dev": {
    description: "Web text with gold tags, the development set",
    format: "conllu",
    credit: EWT_CREDIT,
    files: [
      {
        path: "ud/en_ewt-ud-dev.conllu",
        upstream: EWT,
        bytes: 1805545,
        sha256: "531a54ff90d6ab12201c5a50c3e78e6ddac4de69abc4bce5d275d3cd29efe2b6",
      },
    ],
  },
  "ewt-test": {
    description: "Web text with gold tags, the test set",
    format: "conllu",
    credit: EWT_CREDIT,
    files: [
      {
        path: "ud/en_ewt-ud-test.conllu",
        upstream: EWT,
        bytes: 1804515,
        sha256: "e266e515a0a7547657ed3d90d9ba46487d6bd251f27ad4269d4e8a427c8555cd",
      },
    ],
  },
};

export function publicCorpus(name: string): PublicCorpus | null {
  return Object.hasOwn(PUBLIC_CORPORA, name) ? PUBLIC_CORPORA[name] : null;
}

export function upstreamUrl({ upstream, path }: PublicFile): string {
  return `https://raw.githubusercontent.com/${upstream}/${path.slice(path.lastIndexOf("/") + 1)}`;
}
