import { splitVariantId } from "../model/pack/variant.ts";
import type { ModelSummary } from "./analysis.ts";

type Named = Pick<ModelSummary, "id" | "revision">;

/** A browser holds a site's model under another id. A variant may share its base's revision. */
export function isSameModel(a: Named, b: Named): boolean {
  return a.id === b.id || (a.revision === b.revision && splitVariantId(a.id).variant === splitVariantId(b.id).variant);
}
