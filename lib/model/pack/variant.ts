/** The name of a model as it came, beside its fine-tuned variants. */
export const BASE_VARIANT = "base";

/** No model's name can hold it, and it needs no escaping in a path or a URL. */
export const VARIANT_MARK = "~";

/** A variant has a pack, probes and studies of its own, under this id: `t5-small~noise-prep`. */
export function variantId(model: string, variant: string = BASE_VARIANT): string {
  return variant === BASE_VARIANT ? model : model + VARIANT_MARK + variant;
}

export function splitVariantId(id: string): { model: string; variant: string } {
  const [model, variant = BASE_VARIANT] = id.split(VARIANT_MARK);
  return { model, variant };
}
