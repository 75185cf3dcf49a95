/** A checkpoint that the paper studies. */
export interface PaperModel {
  /** The id that `command` gives it. */
  id: string;
  repository: string;
  languages: string;
  /** The download. Where `confirmed` is false, this and the licence are those of a sibling or of the original release. */
  megabytes: number;
  licence: string;
  confirmed: boolean;
  command: string;
}

function paperModel(repository: string, facts: Omit<PaperModel, "id" | "repository" | "command">): PaperModel {
  return { id: repository.split("/")[1], repository, ...facts, command: `errata add ${repository}` };
}

const OPUS_SIBLING = { megabytes: 300, licence: "Apache-2.0", confirmed: false };

export const PAPER_MODELS: readonly PaperModel[] = [
  paperModel("Helsinki-NLP/opus-mt-en-es", {
    languages: "English to Spanish",
    megabytes: 312,
    licence: "Apache-2.0",
    confirmed: true,
  }),
  paperModel("Helsinki-NLP/opus-mt-en-de", {
    languages: "English to German",
    megabytes: 298,
    licence: "CC-BY-4.0",
    confirmed: true,
  }),
  paperModel("Helsinki-NLP/opus-mt-en-it", { languages: "English to Italian", ...OPUS_SIBLING }),
  paperModel("Helsinki-NLP/opus-mt-en-nl", { languages: "English to Dutch", ...OPUS_SIBLING }),
  paperModel("Helsinki-NLP/opus-mt-fr-es", { languages: "French to Spanish", ...OPUS_SIBLING }),
  paperModel("facebook/m2m100_418M", { languages: "100 languages", megabytes: 1936, licence: "MIT", confirmed: true }),
  paperModel("facebook/mbart-large-50-many-to-many-mmt", {
    languages: "50 languages",
    megabytes: 2440,
    licence: "MIT",
    confirmed: false,
  }),
  paperModel("facebook/nllb-200-distilled-600M", {
    languages: "200 languages",
    megabytes: 2460,
    licence: "CC-BY-NC-4.0 (non-commercial)",
    confirmed: true,
  }),
];

/** Those that none of these models was built from. */
export function paperModelsMissing(models: readonly { checkpoint: string }[]): PaperModel[] {
  return PAPER_MODELS.filter(({ repository }) => !models.some(({ checkpoint }) => checkpoint === repository));
}
