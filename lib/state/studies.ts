import { create } from "zustand";
import { messageOf } from "../errors.ts";
import { parseStudy, type Study } from "../study/study-file.ts";
import { fetchParsed } from "../web/site.ts";
import { notify } from "./notices.ts";

/** The site's studies that have been fetched, by path. */
export const useStudies = create<Record<string, Study>>(() => ({}));

const requested = new Set<string>();

export async function loadStudy(path: string): Promise<void> {
  if (requested.has(path)) return;
  requested.add(path);
  try {
    useStudies.setState({ [path]: await fetchParsed(path, parseStudy) });
  } catch (error) {
    requested.delete(path);
    notify(messageOf(error));
  }
}
