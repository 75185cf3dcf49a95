import { createStore, del, entries, set, type UseStore } from "idb-keyval";
import { create } from "zustand";
import { messageOf } from "../../base/errors.ts";
import { siteUrl } from "../fetch.ts";
import { type Kept, KEPT_VERSION, parseKept, type ParseWork } from "./kept-format.ts";
import { notify } from "./notices.ts";

export interface ShelfState<Work> {
  /** Newest first. The page works from these, so it loses nothing when the browser keeps nothing. */
  items: Kept<Work>[];
  /** Damaged, or from a later release. They are left as they are until the user removes them. */
  unreadable: { id: string; reason: string }[];
  /** Why the browser does not have an item, by its id. */
  unkept: Record<string, string>;
  /** The last that was removed, which can still be put back. */
  removed?: Kept<Work>;
}

interface Kind<Work> {
  /** As in "study". It names the database too, so it never changes. */
  noun: string;
  parse: ParseWork<Work>;
  /** What the browser is given to keep, where that is not the work as it is. */
  toStored?(work: Work): Promise<unknown>;
  /** Items that would have the same name are numbered. */
  nameOf(work: Work): string;
}

/** `crypto.randomUUID` is missing on plain http. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(4)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function causeOf(error: unknown): string {
  return (error as Error | null)?.name === "QuotaExceededError"
    ? "this browser’s storage is full"
    : "this browser does not let the page store it";
}

const newestFirst = <Work>(items: Kept<Work>[]): Kept<Work>[] =>
  items.toSorted((a, b) => b.added.localeCompare(a.added));

/** The user's work of one kind, in IndexedDB. Each item has a key of its own, so two tabs never overwrite each other. */
export class Shelf<Work> {
  readonly use = create<ShelfState<Work>>(() => ({ items: [], unreadable: [], unkept: {} }));
  private readonly store: UseStore;
  private loaded?: Promise<void>;
  private writing = 0;

  constructor(readonly kind: Kind<Work>) {
    // Several sites may share an origin, and so its databases.
    this.store = createStore(`errata ${kind.noun} ${siteUrl("")}`, "kept");
  }

  /** Reads the store once. One that is forbidden counts as empty, and is spoken of when there is something to keep. */
  load(): Promise<void> {
    return (this.loaded ??= this.read().catch(() => {}));
  }

  find(id: string): Kept<Work> | undefined {
    return this.use.getState().items.find((item) => item.id === id);
  }

  /**
   * Adds an item, or brings the one with this id up to date. Call `load` first, so that its number is free. Work that
   * grows large can be shown more often than it is stored.
   */
  put(id: string, work: Work, { store = true } = {}): void {
    const { added = new Date().toISOString(), copy = this.nextCopy(work) } = this.find(id) ?? {};
    this.place({ version: KEPT_VERSION, id, added, copy, work }, store);
  }

  async remove(id: string): Promise<void> {
    const isOther = (item: { id: string }): boolean => item.id !== id;
    const { items, unreadable, unkept } = this.use.getState();
    this.use.setState({ items: items.filter(isOther), unreadable: unreadable.filter(isOther), removed: this.find(id) });
    this.markUnkept(id, undefined);
    try {
      await del(id, this.store);
    } catch (error) {
      if (!(id in unkept)) notify(`The browser did not remove it, so it will be back: ${messageOf(error)}`);
    }
    // There may be room for these now.
    for (const item of this.use.getState().items) if (item.id in unkept) void this.write(item);
  }

  /** Undoes a removal. Another may have taken its number since. */
  putBack(item: Kept<Work>): void {
    this.use.setState({ removed: undefined });
    const isTaken = this.copiesOf(item.work).includes(item.copy);
    this.place(isTaken ? { ...item, copy: this.nextCopy(item.work) } : item);
  }

  /** Whether leaving the page now would lose something. */
  isAtRisk(): boolean {
    return this.writing > 0 || Object.keys(this.use.getState().unkept).length > 0;
  }

  private async read(): Promise<void> {
    const found: Kept<Work>[] = [];
    const unreadable: ShelfState<Work>["unreadable"] = [];
    for (const [id, json] of await entries<string, unknown>(this.store)) {
      try {
        found.push(parseKept(json, this.kind.parse, `A ${this.kind.noun} that this browser keeps`));
      } catch (error) {
        unreadable.push({ id, reason: messageOf(error) });
      }
    }
    this.use.setState({ items: newestFirst(found), unreadable });
  }

  private copiesOf(work: Work): number[] {
    const { nameOf } = this.kind;
    return this.use.getState().items.flatMap((item) => (nameOf(item.work) === nameOf(work) ? item.copy : []));
  }

  private nextCopy(work: Work): number {
    return Math.max(0, ...this.copiesOf(work)) + 1;
  }

  private place(item: Kept<Work>, store = true): void {
    this.use.setState(({ items }) => ({ items: newestFirst([item, ...items.filter(({ id }) => id !== item.id)]) }));
    if (store) void this.write(item);
  }

  private async write(item: Kept<Work>): Promise<void> {
    this.writing++;
    try {
      const work = this.kind.toStored ? await this.kind.toStored(item.work) : item.work;
      if (this.find(item.id)) await set(item.id, { ...item, work }, this.store);
      this.markUnkept(item.id, undefined);
    } catch (error) {
      if (this.find(item.id)) this.markUnkept(item.id, causeOf(error));
    }
    this.writing--;
  }

  private markUnkept(id: string, cause: string | undefined): void {
    const { [id]: before, ...others } = this.use.getState().unkept;
    if (cause !== before) this.use.setState({ unkept: cause ? { ...others, [id]: cause } : others });
  }
}
