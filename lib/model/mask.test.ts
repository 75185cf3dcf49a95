import fc from "fast-check";
import { expect, it } from "vitest";
import {
  canonicalMask,
  checkMask,
  formatHead,
  formatMask,
  isMasked,
  maskedParts,
  parseMask,
  toggleEntry,
} from "./mask.ts";

const SHAPE = { layers: 3, heads: 3 };
const entry = fc.record(
  { layer: fc.integer({ min: 1, max: 3 }), head: fc.constantFrom(1, 2, 3, "ff", "*") },
  { noNullPrototype: true },
);
const partsIn = (mask) => maskedParts(mask, SHAPE).map(formatHead);

it("reads whole layers and feed-forward blocks, and writes each part once", () => {
  expect(formatMask(parseMask("2.FF; 2.1 1.3,2.*, 1.ffn"))).toBe("1.3,1.ff,2.*,2.ff");
  expect(partsIn(parseMask("2.*"))).toEqual(["2.1", "2.2", "2.3"]);
  expect(() => parseMask("*.2")).toThrow('"*.2" is not a head');
  expect(() => checkMask(SHAPE, parseMask("4.*,0.ff"))).toThrow("no head 0.ff, 4.*");
});

it("keeps the same parts through writing and reading", () => {
  const property = (mask) => {
    expect(parseMask(formatMask(mask))).toEqual(canonicalMask(mask));
    expect(partsIn(canonicalMask(mask))).toEqual(partsIn(mask));
  };
  fc.assert(fc.property(fc.array(entry), property), { seed: 1 });
});

it("toggles one part and no other, even within a layer that is masked whole", () => {
  const property = (mask, part) => {
    const toggled = toggleEntry(mask, part, SHAPE.heads);
    expect(isMasked(toggled, part.layer, part.head)).toBe(!isMasked(mask, part.layer, part.head));
    const others = (each) => partsIn(each).filter((name) => name !== formatHead(part));
    expect(others(toggled)).toEqual(others(mask));
  };
  fc.assert(
    fc.property(
      fc.array(entry),
      entry.filter(({ head }) => head !== "*"),
      property,
    ),
    { seed: 1 },
  );
});
