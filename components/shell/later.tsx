import { type ComponentType, type JSX, lazy, Suspense } from "react";
import { Notice } from "./Notices.tsx";

/**
 * A part whose script is fetched when it is first shown. `job` is what that script does, as in "adds models". Left to
 * throw, a failed download would take the whole page with it.
 */
export function later<Props extends object>(
  job: string,
  load: () => Promise<ComponentType<Props>>,
): (props: Props) => JSX.Element {
  function NotLoaded(): JSX.Element {
    const reload = (
      <button className="button" onClick={() => location.reload()}>
        Reload
      </button>
    );
    return <Notice action={reload}>Could not download the script that {job}. The address keeps your work.</Notice>;
  }
  const Loaded = lazy(async () => ({ default: await load().catch((): ComponentType<Props> => NotLoaded) }));
  return function Later(props: Props): JSX.Element {
    return (
      <Suspense>
        <Loaded {...props} />
      </Suspense>
    );
  };
}
