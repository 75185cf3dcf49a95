import { expect, it } from "vitest";
import { relativeBucket } from "./position-bias.ts";

it("starts T5's far buckets where transformers does", () => {
  const bucket = (distance) => relativeBucket(-distance, 32, 128);
  const starts = Array.from({ length: 255 }, (_, i) => i + 1).filter((d) => bucket(d) !== bucket(d - 1));
  expect(starts).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 23, 32, 46, 64, 91]);
  expect(relativeBucket(3, 32, 128)).toBe(19);
});
