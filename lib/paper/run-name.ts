const MODEL_NAMES: Record<string, string> = { "opus-mt": "OPUS-MT", m2m100: "M2M100", mbart: "mBART-50", nllb: "NLLB" };
const VARIANT_SUFFIXES: Record<string, string> = { base: "", clean: ", Clean-Finetuned", noise: ", Noise-Finetuned" };

/** For an id such as `opus-mt.en-es.base`. */
export function runName(id: string): string {
  const [model, direction, variant] = id.split(".");
  return `${MODEL_NAMES[model]} ${direction}${VARIANT_SUFFIXES[variant]}`;
}

/** The paper's smallest model, for these languages if it has them, or else from the same one. */
export function nearestRun<Run extends { id: string }>(
  runs: readonly Run[],
  { source, target }: { source: string; target: string },
  variant: string | undefined,
): Run | undefined {
  const ofVariant = runs.filter(({ id }) => id.endsWith(`.${variant}`));
  const startingWith = (start: string): Run | undefined => ofVariant.find(({ id }) => id.startsWith(start));
  return startingWith(`opus-mt.${source}-${target}.`) ?? startingWith(`opus-mt.${source}-`) ?? ofVariant[0];
}
