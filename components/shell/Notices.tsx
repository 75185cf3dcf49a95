import type { JSX, ReactNode } from "react";
import { dismiss, useNotices } from "../../lib/site/client/notices.ts";
import { Icon } from "../controls/Icon.tsx";

export function Notice({ children, action }: { children: ReactNode; action?: ReactNode }): JSX.Element {
  return (
    <div
      role="alert"
      className="mb-2 flex items-center justify-between gap-3 rounded-r border-l-[3px] border-noisy bg-panel py-1 pr-1.5 pl-3 text-sm"
    >
      <p className="min-w-0 py-0.5 [overflow-wrap:anywhere]">{children}</p>
      {action}
    </div>
  );
}

/** Nothing unless there is a failure. */
export function RetryNotice({ failure, retry }: { failure: string | null; retry: () => void }): JSX.Element | null {
  const action = (
    <button className="button" onClick={retry}>
      Try again
    </button>
  );
  return failure ? <Notice action={action}>{failure}</Notice> : null;
}

export function Notices(): JSX.Element {
  const { notices } = useNotices();
  return (
    <>
      {notices.map((notice) => (
        <Notice
          key={notice}
          action={
            <button className="icon-button" aria-label="Dismiss" onClick={() => dismiss(notice)}>
              <Icon name="close" />
            </button>
          }
        >
          {notice}
        </Notice>
      ))}
    </>
  );
}
