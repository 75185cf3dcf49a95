import { storeName } from "./browser-store.ts";

type Listener = () => unknown;

const listeners = new Set<Listener>();
let channel: BroadcastChannel | undefined;

async function tellListeners(): Promise<void> {
  await Promise.all([...listeners].map((listener) => listener()));
}

function openChannel(): BroadcastChannel | undefined {
  try {
    channel ??= Object.assign(new BroadcastChannel(storeName()), { onmessage: tellListeners });
    // In Node, an open channel would keep the process alive.
    (channel as { unref?(): void }).unref?.();
  } catch {
    // Firefox refuses a channel where storage is blocked, and there is then nothing to tell.
  }
  return channel;
}

/** Calls back when any tab has changed what the browser holds. Gives the function that stops it. */
export function onHeldChange(listener: Listener): () => void {
  openChannel();
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Tells every tab, and waits for the listeners of this one. */
export function announceHeldChange(): Promise<void> {
  openChannel()?.postMessage(null);
  return tellListeners();
}
