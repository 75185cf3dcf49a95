import fc from "fast-check";
import { expect, test } from "vitest";
import { Lockstep } from "./lockstep.ts";

const BATCHES = 6;

test("two runs take turns, and end after the same batch whenever they are stopped", async () => {
  const ticks = fc.array(fc.nat(8), { minLength: 2, maxLength: 2 });
  const property = fc.asyncProperty(ticks, ticks, fc.nat(200), async (toStart, aBatch, toStop) => {
    const wait = async (count) => {
      for (let tick = 0; tick < count; tick++) await Promise.resolve();
    };
    const lockstep = new Lockstep(2);
    const order = [];
    let stoppedAfter = Infinity;
    async function work(run) {
      await wait(toStart[run]);
      for (let batch = 0; batch < BATCHES && (await lockstep.turn(run, batch)); batch++) {
        order.push(`start ${run}`);
        await wait(aBatch[run]);
        order.push(`end ${run}`);
      }
      lockstep.end(run);
    }
    const stop = wait(toStop).then(() => {
      stoppedAfter = order.filter((event) => event === "start 0").length;
      lockstep.stop();
    });
    await Promise.all([work(0), work(1), stop]);
    const rounds = Math.ceil(order.length / 4);
    expect(order).toEqual(Array(rounds).fill(["start 0", "end 0", "start 1", "end 1"]).flat());
    expect(rounds).toBeGreaterThanOrEqual(stoppedAfter);
    expect(rounds).toBeLessThanOrEqual(stoppedAfter + 1);
  });
  await fc.assert(property, { seed: 1 });
});
