// Apart from their arithmetic, so that a page can name them without loading the stemmers.

export const MEASURES = [
  "bleu",
  "meteor",
  "lengthRatio",
  "degeneration",
  "referenceConfidence",
  "confidence",
  "accuracy",
  "infEce",
] as const;

/** All are from 0 to 100, but the length ratio. */
export type Measure = (typeof MEASURES)[number];

export const MEASURE_NAMES: Record<Measure, string> = {
  bleu: "BLEU",
  meteor: "METEOR",
  lengthRatio: "length ratio",
  degeneration: "degeneration",
  referenceConfidence: "reference confidence",
  confidence: "confidence",
  accuracy: "token accuracy",
  infEce: "InfECE",
};

export const digitsOf = (measure: Measure): number => (measure === "lengthRatio" ? 3 : 1);

export const unitOf = (measure: Measure): string => (["bleu", "meteor", "lengthRatio"].includes(measure) ? "" : "%");

/** What the decoder has read when it predicts a token: the reference so far, or its own translation so far. */
export const PREFIXES = ["reference", "own"] as const;

export type Prefix = (typeof PREFIXES)[number];

/** Token probabilities are followed for this many time steps. */
export const TIME_STEPS = 50;
