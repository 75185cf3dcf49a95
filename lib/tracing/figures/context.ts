import { describeMask, describeModel } from "../../sentence/figures/axes.ts";
import type { PartialTrace } from "../trace.ts";

export const TRACE_TITLES = {
  harm: "How much harm?",
  spread: "Which words take it?",
  patching: "Where does the error go?",
  knockouts: "Which heads protect it?",
  parts: "Which heads carry it?",
  foretelling: "Does gain foretell protection?",
  reading: "What does the decoder read?",
};

export function traceContext(trace: PartialTrace): string[] {
  return [
    `Clean: ${trace.clean}`,
    `Noisy: ${trace.noisy}`,
    trace.model.kind === "causal"
      ? "Over the model’s predictions after the last error"
      : `Along the greedy translation${trace.cut ? ", cut at the length limit" : ""}: ${trace.translation}`,
    `Model: ${describeModel(trace.model)}`,
    `Mask: ${describeMask({ ...trace, maskBoth: true })}`,
  ];
}
