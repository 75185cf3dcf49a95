import { DEFAULT_NAME } from "../../lib/model/pack/catalog.ts";
import { EVERYDAY_STUDY } from "../../lib/site/stores/corpus/usual-studies.ts";
import { type ShownStudy, showStudy } from "../../lib/study/shown.ts";
import { useSiteStudy } from "../shell/use-site-study.ts";

/** The everyday study has no references, so its model's default study, ticked or not, speaks for the translations. */
export function useCompanions(shown: ShownStudy[], own: ShownStudy[]): ShownStudy[] {
  const everyday = shown.slice(own.length).find(({ corpus }) => corpus.name === EVERYDAY_STUDY);
  const study = useSiteStudy(everyday?.model, DEFAULT_NAME);
  const companion = study && showStudy(study, everyday!.published);
  return companion && !shown.includes(companion) ? [companion] : [];
}
