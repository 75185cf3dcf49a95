import { formatMask, type Masking } from "../../lib/model/mask.ts";

/** A mask as a report's header gives it. */
export function maskLine({ mask = [], ablation, maskBoth }: Masking & { maskBoth: boolean }): string {
  return `${formatMask(mask)}${maskBoth ? ", in both sentences" : ""}${ablation === "mean" ? ", set to the mean" : ""}`;
}
