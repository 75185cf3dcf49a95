import { create } from "zustand";
import { messageOf } from "../../base/errors.ts";

interface FailedDownload {
  message: string;
  retry(): void;
}

/** What of the site did not arrive, by its path or name. The rest of the page works without it. */
export const useFailedDownloads = create<Record<string, FailedDownload>>(() => ({}));

export function forgetFailure(what: string): void {
  const { [what]: failure, ...others } = useFailedDownloads.getState();
  if (failure) useFailedDownloads.setState(others, true);
}

export function offerRetry(what: string, error: unknown, retry: () => void): void {
  useFailedDownloads.setState({ [what]: { message: messageOf(error), retry } });
}
