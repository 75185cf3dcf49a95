import type { JSX } from "react";
import { useCatalog } from "../../lib/site/client/catalog.ts";
import { NO_HUB } from "../../lib/site/links/hub-fields.ts";
import { findCarried } from "../../lib/site/stores/carried-model.ts";
import { changeCorpusView, useCorpus } from "../../lib/site/stores/corpus/corpus.ts";
import { LinkOffer } from "../models/later.ts";
import { LinkIsFor } from "../models/parts.tsx";

/** Offers the link's hub model, if this browser has yet to get it. The site's studies need none, and stay. */
export function LinkedModel(): JSX.Element | undefined {
  const { hub, size, revision } = useCorpus((state) => state.view);
  const { catalog } = useCatalog();
  const linked = catalog ? findCarried({ hub, size, revision, precision: "int8" }, catalog).linked : undefined;
  return (
    linked && (
      <LinkIsFor name={linked.repository}>
        <LinkOffer
          model={linked}
          purpose="study a corpus with it"
          onAdded={(_, found) => changeCorpusView({ hub: found.repository, revision: found.revision }, "replace")}
          otherwise="Go on without it"
          onDecline={() => changeCorpusView(NO_HUB)}
        />
      </LinkIsFor>
    )
  );
}
