const MODEL_NAMES: Record<string, string> = { "opus-mt": "OPUS-MT", m2m100: "M2M100", mbart: "mBART-50", nllb: "NLLB" };
const VARIANT_SUFFIXES: Record<string, string> = { base: "", clean: ", Clean-Finetuned", noise: ", Noise-Finetuned" };

/** For an id such as `opus-mt.en-es.base`. */
export function runName(id: string): string {
  const [model, direction, variant] = id.split(".");
  return `${MODEL_NAMES[model]} ${direction}${VARIANT_SUFFIXES[variant]}`;
}
