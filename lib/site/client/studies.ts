import { create } from "zustand";
import { parseStudy, type Study } from "../../study/study-file.ts";
import { fetchParsed } from "../fetch.ts";
import { forgetFailure, offerRetry } from "./failed-downloads.ts";

/** The site's studies that have been fetched, by path. */
export const useStudies = create<Record<string, Study>>(() => ({}));

/** The paths whose last download failed. */
export const useMissingStudies = create<Record<string, boolean>>(() => ({}));

const requests = new Map<string, Promise<void>>();

async function fetchStudy(path: string): Promise<void> {
  forgetFailure(path);
  useMissingStudies.setState({ [path]: false });
  try {
    useStudies.setState({ [path]: await fetchParsed(path, parseStudy) });
  } catch (error) {
    requests.delete(path);
    useMissingStudies.setState({ [path]: true });
    offerRetry(path, error, () => void loadStudy(path));
  }
}

/** Never fails: the page offers to try again. */
export function loadStudy(path: string): Promise<void> {
  if (!requests.has(path)) requests.set(path, fetchStudy(path));
  return requests.get(path)!;
}
