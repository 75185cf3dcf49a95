/** Typing replaces the history entry; a click adds one. */
export type HistoryMode = "push" | "replace";

/** An iframe shares its host's history, where each entry of ours would cost the reader a press of Back. */
const isOwnHistory = globalThis.self === globalThis.top;

let retry: ReturnType<typeof setTimeout> | undefined;
let held: { fragment: string; mode: HistoryMode; over: string } | undefined;

let isEntryShared = false;

const LONGEST_HOLD_MS = 250;

/** Drops what was still to be written. */
function forget(): void {
  clearTimeout(retry);
  held = undefined;
}

/** A new address keeps the browser busy for milliseconds, on a core that the model needs. So this waits for `releaseAddress`. */
export function holdAddress(fragment: string, mode: HistoryMode): void {
  if (mode === "push") releaseAddress();
  if (!held) {
    forget();
    retry = setTimeout(releaseAddress, LONGEST_HOLD_MS);
  }
  held = { fragment, mode: held?.mode ?? (isEntryShared ? "replace" : mode), over: held?.over ?? location.hash };
}

/** While it is on, held addresses add no entry to the history. */
export function shareHistoryEntry(on: boolean): void {
  isEntryShared = on;
}

export function isAddressHeld(): boolean {
  return held !== undefined;
}

export function releaseAddress(): void {
  // A pasted link shows in the address a moment before its event comes, and must not be written over.
  if (held?.over === location.hash) setAddress(held.fragment, held.mode);
  else if (held) forget();
}

export function setAddress(fragment: string, mode: HistoryMode): void {
  forget();
  if (fragment === location.hash) return;
  try {
    // Next's router keeps its own state in the entry, and reloads the page on meeting one without it.
    history[mode === "push" && isOwnHistory ? "pushState" : "replaceState"](history.state, "", fragment);
  } catch {
    // Safari throws when the history changes too often.
  }
  // Chromium drops such changes without a word.
  if (new URL(fragment, location.href).hash !== location.hash)
    retry = setTimeout(() => setAddress(fragment, mode), 1000);
}

/** Calls back now, and after Back, Forward or a pasted link. Gives the function that stops it. */
export function followAddress(onFragment: (fragment: string) => void): () => void {
  const follow = (): void => {
    forget();
    onFragment(location.hash);
  };
  follow();
  addEventListener("hashchange", follow);
  return () => removeEventListener("hashchange", follow);
}
