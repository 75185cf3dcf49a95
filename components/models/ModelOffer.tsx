import { type JSX, type ReactNode, useEffect } from "react";
import { megabytes } from "../../lib/base/format.ts";
import type { Progress } from "../../lib/base/progress.ts";
import type { AvailableModel } from "../../lib/model/pack/catalog.ts";
import { baseModels, useCatalog } from "../../lib/site/client/catalog.ts";
import { followBuild, startBuild, stopBuild, useBuilds } from "../../lib/site/client/model-builds.ts";
import { BuildMeter } from "./later.ts";
import { Actions, Command, KINDS, OFFER, Problem } from "./parts.tsx";

/** Follows the server's build of a model, for as long as the component is mounted. A static site has none to follow. */
export function useFollowedBuild(id: string | undefined): void {
  const builds = useCatalog(({ catalog }) => catalog!.buildsOnRequest);
  useEffect(() => (id && builds ? followBuild(id) : undefined), [id, builds]);
}

function HowToGet({ model: { id, bytes } }: { model: AvailableModel }): JSX.Element {
  const catalog = useCatalog((state) => state.catalog!);
  return (
    <>
      <p>
        This site was published without it. To use it on your own machine, install Errata, run this, and choose {id}{" "}
        there. That downloads {megabytes(bytes)} MB.
      </p>
      <Command>errata serve</Command>
      <p>The site’s owner can include it:</p>
      <Command>{`errata export FOLDER --model ${[...baseModels(catalog), id].join(",")}`}</Command>
    </>
  );
}

function Building({ id, progress }: { id: string; progress: Progress | undefined }): JSX.Element {
  return (
    <div className="grid gap-2">
      <BuildMeter label={`Getting ${id}`} progress={progress} />
      <p className="text-xs text-muted">It opens here when it is built, with your sentences.</p>
    </div>
  );
}

interface Props {
  model: AvailableModel;
  /** Further buttons. */
  children?: ReactNode;
}

function Download({ model: { id, bytes }, children }: Props): JSX.Element {
  const status = useBuilds((builds) => builds[id]);
  const isUnderWay = status?.state === "building" || status?.state === "ready";
  const size = `${megabytes(bytes)} MB`;
  // A page that frames this one could lure a click, so the download starts only from a tab of our own.
  const [label, onClick] =
    self !== top
      ? ["Open in Errata", () => open(location.href.replace(/(?<=[?&#])embed=1&?/g, ""), "_blank", "noopener")]
      : isUnderWay
        ? ["Stop", () => stopBuild(id)]
        : [status?.state === "failed" ? "Try again" : `Download ${size}`, () => startBuild(id)];
  return (
    <>
      {isUnderWay ? (
        <Building id={id} progress={status.state === "building" ? status.progress : undefined} />
      ) : (
        <p>
          It is not on this machine yet. The server downloads <b className="font-semibold">{size}</b> from Hugging Face,
          once, and then builds it. That can take some minutes.
        </p>
      )}
      {status?.state === "failed" && (
        <Problem>
          Could not get {id}. {status.reason}
        </Problem>
      )}
      <Actions>
        <button className={isUnderWay ? "button" : "button button-primary"} onClick={onClick}>
          {label}
        </button>
        {children}
      </Actions>
    </>
  );
}

/** What a model that comes with Errata is, and the way to get it. Its build must be followed by the caller. */
export function ModelOffer({ model, children }: Props): JSX.Element {
  const builds = useCatalog(({ catalog }) => catalog!.buildsOnRequest);
  const { checkpoint, kind, layers, heads, licence } = model;
  return (
    <div className={OFFER}>
      <p className="font-serif text-base leading-snug">
        {checkpoint} is {KINDS[kind]} of {layers} layers and {heads} heads, under the {licence} licence. Its probes come
        with Errata, so there is nothing to train.
      </p>
      {builds ? (
        <Download model={model}>{children}</Download>
      ) : (
        <>
          <HowToGet model={model} />
          <Actions>{children}</Actions>
        </>
      )}
    </div>
  );
}
