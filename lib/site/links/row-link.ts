import { DEFAULT_NAME } from "../../model/pack/catalog.ts";
import { splitVariantId } from "../../model/pack/variant.ts";
import type { ErrorRow } from "../../study/rows/row.ts";
import type { ShownStudy } from "../../study/shown.ts";
import { alignWords } from "../../text/align.ts";
import { knownLanguage } from "../../text/languages.ts";
import { splitWords, textsOf } from "../../text/words.ts";
import { useCatalog } from "../client/catalog.ts";
import { siteUrl } from "../fetch.ts";
import { hubChoiceOf } from "../stores/carried-model.ts";
import { shortRevision } from "../stores/resolve.ts";
import { writeSentenceLink } from "./sentence-link.ts";

/** The address of the sentence page that analyses one error word as its study did. */
export function analysisAddress(
  { model, settings, published }: ShownStudy,
  {
    clean,
    noisy,
    word,
    kind,
    controlText,
  }: Pick<ErrorRow, "clean" | "noisy" | "word" | "kind"> & Partial<Pick<ErrorRow, "controlText">>,
): string {
  const language = knownLanguage(model.source);
  const [cleanWords, noisyWords] = [clean, noisy].map((text) => textsOf(splitWords(text, language)));
  const { differences } = alignWords(cleanWords, noisyWords, { language });
  // A corpus may mark its edits otherwise than the page aligns them, and the nearest is then the best guess.
  const misfit = differences.map((one) => 2 * Math.abs(one.noisy - word) + Number(one.kind !== kind));
  const carried = hubChoiceOf(useCatalog.getState().catalog?.models.find(({ id }) => id === model.id));
  const link = writeSentenceLink({
    ...splitVariantId(model.id),
    ...carried,
    revision: carried.revision ?? shortRevision(model.revision),
    precision: model.precision,
    source: model.source,
    target: model.target,
    probes: settings.probes && settings.probes !== DEFAULT_NAME ? settings.probes : undefined,
    mask: settings.mask,
    maskBoth: settings.maskBoth,
    ablation: settings.ablation ?? "zero",
    published,
    error: Math.max(0, misfit.indexOf(Math.min(...misfit))) + 1,
    // The study drew one control, which need not be among the page's few.
    control: (kind !== "moved" && controlText) || undefined,
    clean,
    noisy,
  });
  return siteUrl("") + link;
}
