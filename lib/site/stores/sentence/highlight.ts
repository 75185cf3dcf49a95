import { create } from "zustand";
import type { Head } from "../../../model/mask.ts";

interface Highlight {
  /** The state under the pointer or the keyboard's cursor, in whichever chart. */
  state: number | null;
  /** Set while that cursor is on a head. */
  head: Head | null;
}

export const useHighlight = create<Highlight>(() => ({ state: null, head: null }));
