import { ChoiceNeeded } from "../../corpus/reading-error.ts";
import { NAMES, nameWords } from "../../corpus/table/column-names.ts";
import type { Language } from "../../text/languages.ts";
import type { Dropped } from "../dropped.ts";
import { fileCorpus } from "./file-corpus.ts";

const CORRECTED = [...NAMES.clean, "cor", "corr", "ref", "reference", "gold"];
const LEARNERS = [...NAMES.noisy, "learners", "errors", "uncorrected"];

/** 1 if its name says that a file holds corrections, and -1 if learners' text. */
function cleanness({ name }: File): number {
  const says = (names: string[]): number => Number(nameWords(name).some((word) => names.includes(word)));
  return says(CORRECTED) - says(LEARNERS);
}

/** One file, or learners' text and its corrections. A drop has no order, so their names tell which is which, or the user. */
export async function droppedCorpus({ files, options }: Dropped, language: Language): ReturnType<typeof fileCorpus> {
  const [file, corrected] = files.toSorted((a, b) => cleanness(a) - cleanness(b));
  const corpus = await fileCorpus(file, { ...options, language, corrected });
  if (!corrected || options.columns || cleanness(file) < cleanness(corrected)) return corpus;
  const { offered, firstRows } = corpus.reading;
  throw new ChoiceNeeded(
    `The names of ${file.name} and ${corrected.name} do not say which corrects the other. Choose the clean one.`,
    {
      offered,
      firstRows,
      roles: ["clean", "noisy"],
    },
  );
}
