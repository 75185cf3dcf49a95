import { z } from "zod";
import { tabulate } from "../base/arrays.ts";
import { UserError } from "../base/errors.ts";

/** An attention head. Both numbers count from 1, as people write them. */
export interface Head {
  layer: number;
  head: number;
}

export const FEED_FORWARD = "ff";
export const EVERY_HEAD = "*";

/** A head, or a layer's feed-forward block. */
export interface Part {
  layer: number;
  head: number | typeof FEED_FORWARD;
}

/** A part, or all the heads of a layer. */
export interface MaskEntry {
  layer: number;
  head: Part["head"] | typeof EVERY_HEAD;
}

/** The parts that are switched off. */
export type Mask = readonly MaskEntry[];

export const maskEntrySchema: z.ZodType<MaskEntry> = z.object({
  layer: z.int(),
  head: z.union([z.int(), z.literal([FEED_FORWARD, EVERY_HEAD])]),
});

export const ABLATIONS = ["zero", "mean"] as const;
export type Ablation = (typeof ABLATIONS)[number];

export interface Masking {
  /** None if left out. */
  mask?: Mask;
  /** What a masked part gives: zero, as if left out, or its mean output on ordinary text. */
  ablation?: Ablation;
}

/** Equal for equal maskings, whatever else carries them. */
export function canonicalMasking({ mask = [], ablation }: Masking): { mask: MaskEntry[]; ablation?: "mean" } {
  return { mask: canonicalMask(mask), ...(mask.length > 0 && ablation === "mean" && { ablation }) };
}

export interface GridShape {
  layers: number;
  heads: number;
}

/** A layer's heads, and then its feed-forward block. */
export function partsOf(layer: number, heads: number): Part[] {
  return tabulate(heads + 1, (index) => ({ layer, head: index < heads ? index + 1 : FEED_FORWARD }));
}

export function formatHead({ layer, head }: MaskEntry): string {
  return `${layer}.${head}`;
}

/** Reads `3.5` as layer 3, head 5; null if the text is not of that form. */
export function parseHead(text: string): Head | null {
  const match = /^(\d{1,4})\.(\d{1,4})$/.exec(text);
  return match && { layer: Number(match[1]), head: Number(match[2]) };
}

/** The same, and also `3.*` and `3.ff`. */
export function parseMaskEntry(text: string): MaskEntry | null {
  const [, layer, name] = /^(\d{1,4})\.(\*|ffn?)$/i.exec(text) ?? [];
  return name ? { layer: Number(layer), head: name === EVERY_HEAD ? name : FEED_FORWARD } : parseHead(text);
}

function covers(entry: MaskEntry, layer: number, head: MaskEntry["head"]): boolean {
  return entry.layer === layer && (entry.head === head || (entry.head === EVERY_HEAD && head !== FEED_FORWARD));
}

/** In order and with no repeats, so that equal masks are written alike. */
export function canonicalMask(entries: Mask): MaskEntry[] {
  const unique = [...new Map(entries.map((entry) => [formatHead(entry), entry])).values()];
  const wholeLayers = new Set(unique.filter(({ head }) => head === EVERY_HEAD).map(({ layer }) => layer));
  const rank = ({ head }: MaskEntry): number => (head === FEED_FORWARD ? Number.MAX_SAFE_INTEGER : Number(head) || 0);
  return unique
    .filter(({ layer, head }) => typeof head !== "number" || !wholeLayers.has(layer))
    .sort((a, b) => a.layer - b.layer || rank(a) - rank(b));
}

export function formatMask(mask: Mask): string {
  return canonicalMask(mask).map(formatHead).join(",");
}

export function splitMask(text: string): string[] {
  return text.split(/[\s,;]+/).filter(Boolean);
}

export function parseMask(text: string): MaskEntry[] {
  return canonicalMask(
    splitMask(text).map((part) => {
      const entry = parseMaskEntry(part);
      if (entry) return entry;
      throw new UserError(
        `"${part}" is not a head. Write layer.head, as in 3.5,4.1, or 3.* for all of a layer's heads, or 3.ff for its feed-forward block.`,
      );
    }),
  );
}

export function isMasked(mask: Mask, layer: number, head: MaskEntry["head"]): boolean {
  return mask.some((entry) => covers(entry, layer, head));
}

/** Each masked part by itself. */
export function maskedParts(mask: Mask, { layers, heads }: GridShape): Part[] {
  return tabulate(layers, (index) => partsOf(index + 1, heads))
    .flat()
    .filter(({ layer, head }) => isMasked(mask, layer, head));
}

/** A head of a layer that is masked whole leaves the others masked. */
export function toggleEntry(mask: Mask, { layer, head }: MaskEntry, heads: number): MaskEntry[] {
  if (!isMasked(mask, layer, head)) return canonicalMask([...mask, { layer, head }]);
  const splits = typeof head === "number" && isMasked(mask, layer, EVERY_HEAD);
  const entries = splits
    ? [...mask.filter((entry) => !covers(entry, layer, EVERY_HEAD)), ...partsOf(layer, heads).slice(0, -1)]
    : mask;
  return canonicalMask(entries.filter((entry) => !covers(entry, layer, head)));
}

export function hasHead({ layers, heads }: GridShape, { layer, head }: MaskEntry): boolean {
  return layer >= 1 && layer <= layers && (typeof head !== "number" || (head >= 1 && head <= heads));
}

/** Names the heads that a model of this shape lacks; null if it has them all. */
export function describeUnknownHeads(shape: GridShape, heads: Mask): string | null {
  const unknown = heads.filter((head) => !hasHead(shape, head)).map(formatHead);
  if (unknown.length === 0) return null;
  const listed = unknown.slice(0, 8).join(", ") + (unknown.length > 8 ? ", …" : "");
  return `There is no head ${listed}: this model has layers 1 to ${shape.layers} and heads 1 to ${shape.heads}.`;
}

export function checkMask(shape: GridShape, mask: Mask): void {
  const problem = describeUnknownHeads(shape, mask);
  if (problem) throw new UserError(problem);
}
