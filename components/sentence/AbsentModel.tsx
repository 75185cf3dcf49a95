import type { JSX } from "react";
import type { AvailableModel } from "../../lib/model/pack/catalog.ts";
import { useCatalog } from "../../lib/site/client/catalog.ts";
import { anotherModel, usualModel } from "../../lib/site/stores/resolve.ts";
import { pickModel } from "../../lib/site/stores/sentence/actions.ts";
import { ModelOffer, useFollowedBuild } from "./ModelOffer.tsx";

/** Stands in for the results while a link names a model that the site has yet to get. */
export function AbsentModel({ model }: { model: AvailableModel }): JSX.Element {
  useFollowedBuild(model.id);
  const usual = useCatalog(({ catalog }) => usualModel(catalog!));
  const title = `This link is for ${model.id}`;
  return (
    <section aria-label={title} className="ruled">
      <div className="mx-auto w-fit max-w-full py-8 sm:py-16">
        <h2 className="heading mb-3">{title}</h2>
        <ModelOffer model={model}>
          <button className="button" onClick={() => pickModel(anotherModel(usual))}>
            Use {usual} instead
          </button>
        </ModelOffer>
      </div>
    </section>
  );
}
