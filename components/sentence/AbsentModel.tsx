import type { JSX } from "react";
import type { AvailableModel } from "../../lib/model/pack/catalog.ts";
import { useCatalog } from "../../lib/site/client/catalog.ts";
import type { LinkedModel } from "../../lib/site/stores/carried-model.ts";
import { anotherModel, usualModel } from "../../lib/site/stores/resolve.ts";
import { pickModel } from "../../lib/site/stores/sentence/actions.ts";
import { changeView, useSentence } from "../../lib/site/stores/sentence/sentence.ts";
import { LinkOffer } from "../models/later.ts";
import { ModelOffer, useFollowedBuild } from "../models/ModelOffer.tsx";
import { LinkIsFor } from "../models/parts.tsx";

const useUsualModel = (): string => useCatalog(({ catalog }) => usualModel(catalog!));

/** Stands in for the results while a link names a model that the site has yet to get. */
export function AbsentModel({ model }: { model: AvailableModel }): JSX.Element {
  useFollowedBuild(model.id);
  const usual = useUsualModel();
  return (
    <LinkIsFor name={model.id}>
      <ModelOffer model={model}>
        <button className="button" onClick={() => pickModel(anotherModel(usual))}>
          Use {usual} instead
        </button>
      </ModelOffer>
    </LinkIsFor>
  );
}

/** The same for a model that this browser has yet to get. */
export function AbsentHubModel({ model }: { model: LinkedModel }): JSX.Element {
  const usual = useUsualModel();
  const translate = useSentence(({ view }) => view.translate);
  return (
    <LinkIsFor name={model.repository}>
      <LinkOffer
        model={model}
        purpose="compute what the link shows"
        withDecoder={translate}
        onAdded={(_, { repository, revision }) => changeView({ hub: repository, revision }, "replace")}
        otherwise={`Use ${usual} instead`}
        onDecline={() => pickModel(anotherModel(usual))}
      />
    </LinkIsFor>
  );
}
