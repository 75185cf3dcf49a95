import { type Confusion, emptyConfusion } from "./probe.ts";

export interface LabelledTexts {
  texts: readonly string[];
  labels: readonly number[];
}

/** The control for a probe: with no context, guess the class that each word most often had in training. */
export function wordOnlyConfusion(train: LabelledTexts, test: LabelledTexts, classes: number): Confusion {
  const counts = new Map<string, number[]>();
  train.texts.forEach((text, word) => {
    if (!counts.has(text)) counts.set(text, new Array<number>(classes).fill(0));
    counts.get(text)![train.labels[word]]++;
  });
  const confusion = emptyConfusion(classes);
  test.texts.forEach((text, word) => {
    const seen = counts.get(text) ?? [1];
    confusion[test.labels[word]][seen.indexOf(Math.max(...seen))]++;
  });
  return confusion;
}
