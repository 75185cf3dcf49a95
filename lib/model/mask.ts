import { UserError } from "../base/errors.ts";

/** An attention head. Both numbers count from 1, as people write them. */
export interface Head {
  layer: number;
  head: number;
}

/** The heads whose output is zeroed. */
export type Mask = readonly Head[];

export interface GridShape {
  layers: number;
  heads: number;
}

export function formatHead({ layer, head }: Head): string {
  return `${layer}.${head}`;
}

/** Reads `3.5` as layer 3, head 5; null if the text is not of that form. */
export function parseHead(text: string): Head | null {
  const match = /^(\d{1,4})\.(\d{1,4})$/.exec(text);
  return match && { layer: Number(match[1]), head: Number(match[2]) };
}

/** In order and with no repeats, so that equal masks are written alike. */
export function canonicalMask(heads: Mask): Head[] {
  const unique = new Map(heads.map((head) => [formatHead(head), head]));
  return [...unique.values()].sort((a, b) => a.layer - b.layer || a.head - b.head);
}

export function formatMask(mask: Mask): string {
  return canonicalMask(mask).map(formatHead).join(",");
}

export function splitMask(text: string): string[] {
  return text.split(/[\s,;]+/).filter(Boolean);
}

export function parseMask(text: string): Head[] {
  return canonicalMask(
    splitMask(text).map((part) => {
      const head = parseHead(part);
      if (!head) throw new UserError(`"${part}" is not a head. Write layer.head, as in 3.5,4.1.`);
      return head;
    }),
  );
}

export function isMasked(mask: Mask, layer: number, head: number): boolean {
  return mask.some((masked) => masked.layer === layer && masked.head === head);
}

export function toggleHead(mask: Mask, { layer, head }: Head): Head[] {
  const others = mask.filter((masked) => masked.layer !== layer || masked.head !== head);
  return others.length < mask.length ? others : canonicalMask([...mask, { layer, head }]);
}

export function hasHead({ layers, heads }: GridShape, { layer, head }: Head): boolean {
  return layer >= 1 && layer <= layers && head >= 1 && head <= heads;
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
