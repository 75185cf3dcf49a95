import { type ComponentType, type JSX, lazy, Suspense } from "react";
import { Notice } from "../shell/Notices.tsx";

function NotLoaded(): JSX.Element {
  const reload = (
    <button className="button" onClick={() => location.reload()}>
      Reload
    </button>
  );
  return <Notice action={reload}>Could not download the script that adds models. The address keeps your work.</Notice>;
}

/** A visitor who adds no model never fetches it. Left to throw, a failed download would take the whole page with it. */
function later<Props extends object>(load: () => Promise<ComponentType<Props>>): (props: Props) => JSX.Element {
  const Loaded = lazy(async () => ({ default: await load().catch((): ComponentType<Props> => NotLoaded) }));
  return function Later(props: Props): JSX.Element {
    return (
      <Suspense>
        <Loaded {...props} />
      </Suspense>
    );
  };
}

export const AddModel = later(async () => (await import("./AddModel.tsx")).AddModel);
export const LinkOffer = later(async () => (await import("./LinkOffer.tsx")).LinkOffer);
export const DecoderOffer = later(async () => (await import("./DecoderOffer.tsx")).DecoderOffer);
