import { create, type StoreApi } from "zustand";

/** What happened that the user did not ask for. Each stays until it is dismissed, or its cause has gone. */
export const useNotices = create<{ notices: string[] }>(() => ({ notices: [] }));

export function notify(...messages: string[]): void {
  useNotices.setState(({ notices }) => ({ notices: [...new Set([...notices, ...messages])] }));
}

export function dismiss(...messages: string[]): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((notice) => !messages.includes(notice)) }));
}

/** A notice that is true only of a store's present state. It goes once `holds` no longer does. */
export function notifyWhile<State>(message: string, store: StoreApi<State>, holds: (state: State) => boolean): void {
  if (!holds(store.getState())) return;
  notify(message);
  const stop = store.subscribe((state) => {
    if (holds(state)) return;
    stop();
    dismiss(message);
  });
}

let ofLastLink: string[] = [];

/** What was wrong with a link. It takes the place of what was wrong with the one before. */
export function notifyOfLink(problems: string[]): void {
  dismiss(...ofLastLink);
  notify(...(ofLastLink = problems));
}
