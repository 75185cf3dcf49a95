/** A score of each translation by a model of its own, as COMET is. */
export interface LearnedScorer {
  model: string;
  /** In points, where 100 is COMET's 1. */
  score(samples: readonly { source: string; translation: string; reference: string }[]): Promise<number[]>;
}
