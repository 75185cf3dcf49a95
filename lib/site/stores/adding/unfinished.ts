import { create } from "zustand";
import { useCatalog } from "../../client/catalog.ts";
import { browserStore, storeName } from "../../hub/browser-store.ts";
import type { Unfinished } from "../../hub/builder.ts";
import { recordedIds } from "../../hub/record.ts";

interface UnfinishedState {
  begun: Unfinished[];
  /** The id of the model that this tab was adding when it was reloaded or went to another page. */
  cut?: string;
}

export const useUnfinished = create<UnfinishedState>(() => ({ begun: [] }));

const noteKey = (): string => `${storeName()} under way`;

/** Storage may be forbidden, and the note is only a convenience. */
function withNotes<T>(use: (notes: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

let isNoteRead = false;

/** Leaves a note while `work` runs, which the tab's next page finds if the work never ends. */
export async function noteUnderWay<T>(id: string, work: () => Promise<T>): Promise<T> {
  isNoteRead = true;
  withNotes((notes) => notes.setItem(noteKey(), id));
  try {
    return await work();
  } finally {
    forgetCut();
  }
}

export function forgetCut(): void {
  withNotes((notes) => notes.removeItem(noteKey()));
  useUnfinished.setState({ cut: undefined });
}

/** The builder's code is fetched only if something was begun. */
export async function listUnfinished(): Promise<void> {
  if (!isNoteRead) useUnfinished.setState({ cut: withNotes((notes) => notes.getItem(noteKey())) ?? undefined });
  isNoteRead = true;
  try {
    const whole = useCatalog.getState().catalog?.models.map(({ id }) => id) ?? [];
    const isAny = (await recordedIds(browserStore)).some((id) => !whole.includes(id));
    useUnfinished.setState({ begun: isAny ? await (await import("../../hub/builder.ts")).builder.unfinished() : [] });
  } catch {
    // A store that cannot be read has nothing to go on with.
  }
}

export async function removeModel(id: string): Promise<void> {
  await (await import("../../hub/builder.ts")).builder.remove(id);
  await listUnfinished();
}
