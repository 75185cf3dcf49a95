import { expect, it } from "vitest";
import { interleave, ratios, spread } from "./timing.ts";

it("lets contenders take turns to go first, and drops the warm-up", async () => {
  let order = "";
  const contender = (name, scale) => async (round) => ((order += name), scale * round);
  const times = await interleave({ a: contender("a", 1), b: contender("b", 4) }, { rounds: 2, warmUp: 1 });
  expect(order).toBe("abbaab");
  expect(times).toEqual({ a: [1, 2], b: [4, 8] });
  expect(ratios(times.b, times.a)).toEqual([4, 4]);
});

it("writes a median with its quartiles", () => {
  expect(spread([5, 1, 4, 2, 3], 1)).toBe("3.0 (2.0 to 4.0)");
});
