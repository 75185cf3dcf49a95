import { create } from "zustand";

/** What happened that the user did not ask for. Each stays until it is dismissed. */
export const useNotices = create<{ notices: string[] }>(() => ({ notices: [] }));

export function notify(...messages: string[]): void {
  useNotices.setState(({ notices }) => ({ notices: [...new Set([...notices, ...messages])] }));
}

export function dismiss(...messages: string[]): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((notice) => !messages.includes(notice)) }));
}
