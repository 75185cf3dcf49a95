import { DEFAULT_NAME } from "../../../model/pack/catalog.ts";
import type { Analysis } from "../../../sentence/analysis.ts";
import type { SentenceView } from "../../links/sentence-link.ts";
import shipped from "./first-example.json" with { type: "json" };

/** What the page shows until the model has loaded. CONTRIBUTING.md has the command that writes it. */
export const FIRST_EXAMPLE = shipped as Analysis;

/** Whether the model would answer this view with those very numbers. */
export function asksForFirstExample(view: SentenceView): boolean {
  const { clean, noisy, model } = FIRST_EXAMPLE;
  const { id, precision, source, target } = model;
  const own = { clean, noisy, model: id, precision, source, target, probes: DEFAULT_NAME };
  const matches = Object.entries(own).every(([key, value]) => (view[key as keyof typeof own] ?? value) === value);
  const isPlain = view.mask.length === 0 && Object.keys(view.tags).length === 0 && !view.control;
  return matches && isPlain && !view.hub && !view.variant && !view.compare;
}
