import { expect, it } from "vitest";
import { otherLanguageHint } from "./identify-language.ts";
import { severalSentencesHint } from "./several-sentences.ts";

it.each([
  ["We left for Rome. It was late.", 1],
  ['"Is it late?" She did not know.', 1],
  ["Il pleut ! Nous restons.", 1],
  ["Mr. Smith met J. K. Rowling at 3.5 St. John Street.", 0],
  ["The U.S. Senate voted.", 0],
  ['"Is it late?" she asked.', 0],
])("counts the sentences of %j", (text, hints) => {
  expect(severalSentencesHint(text)).toHaveLength(hints);
});

it.each([
  ["Le train part de la gare à midi.", "en", ["This looks like French, but the model reads English."]],
  ["他有两只猫。", "en", ["This looks like Chinese, but the model reads English."]],
  ["The train leaves the station at noon.", "eng_Latn", []],
  ["Merci beaucoup.", "en", []],
  ["Le train part de la gare à midi.", "oci_Latn", []],
])("hints at the language of %j for %s", async (sentence, language, hints) => {
  expect(await otherLanguageHint(sentence, language)).toEqual(hints);
});
