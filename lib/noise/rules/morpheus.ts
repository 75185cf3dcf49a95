import { UserError } from "../../base/errors.ts";
import { frameText } from "../../model/model.ts";
import { translateTexts } from "../../model/translate/translating.ts";
import type { SearchedRule } from "../error-rule.ts";
import { morpheusBatch } from "../morpheus/batch.ts";

export const morpheusRule: SearchedRule = {
  kind: "replaced",
  kindOf: ({ tags }, word) => (["NOUN", "VERB", "AUX", "ADJ"].includes(tags[word]) ? "<inflected>" : null),
  nameOf: ({ tags }, { word }) => `${tags[word]} inflection`,
  controls: () => [],
  async search(setup, targets, options) {
    const results = await morpheusBatch(targets, {
      ...options,
      translate: (texts) => translateTexts(setup, texts, options),
      check: (text) => frameText(setup, text, "The sentence, or a form of it,"),
    });
    return results.map((result) => (result instanceof UserError ? result : result.noisy));
  },
};
