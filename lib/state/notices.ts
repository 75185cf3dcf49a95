import { create } from "zustand";

/** What happened that the user did not ask for. Each stays until it is dismissed. */
export const useNotices = create<{ notices: string[] }>(() => ({ notices: [] }));

export function notify(...messages: string[]): void {
  useNotices.setState(({ notices }) => ({ notices: [...new Set([...notices, ...messages])] }));
}

export function dismiss(...messages: string[]): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((notice) => !messages.includes(notice)) }));
}

let ofLastLink: string[] = [];

/** What was wrong with a link. It takes the place of what was wrong with the one before. */
export function notifyOfLink(problems: string[]): void {
  dismiss(...ofLastLink);
  notify(...(ofLastLink = problems));
}
