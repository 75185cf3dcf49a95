import { useMemo } from "react";
import { useCatalog } from "../../../lib/site/client/catalog.ts";
import { useStudies } from "../../../lib/site/client/studies.ts";
import type { Explorable } from "../../../lib/site/stores/corpus/explorer.ts";
import { ownStudies } from "../../../lib/site/stores/own-work.ts";
import type { ShownStudy } from "../../../lib/study/shown.ts";
import type { Study } from "../../../lib/study/study-file.ts";

/** The stored study that a shown one was made from, if it has rows. */
export function useExplorable({ settings }: ShownStudy): Explorable | undefined {
  // Naming and showing a study copy it, but not its settings.
  const isOrigin = (study: Study | undefined): boolean => study?.settings === settings;
  const own = ownStudies.use(({ items }) => items.find(({ work }) => isOrigin(work.study))?.work);
  const loaded = useStudies();
  const listed = useCatalog(({ catalog }) => catalog)
    ?.models.flatMap(({ studies }) => studies)
    .find(({ path }) => isOrigin(loaded[path]));
  const [study, rows] = own ? [own.study, own.rows] : [listed && loaded[listed.path], listed?.rows];
  return useMemo(() => (study && rows ? { study, rows } : undefined), [study, rows]);
}
