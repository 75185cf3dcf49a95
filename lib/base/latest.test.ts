import { expect, it } from "vitest";
import { Latest } from "./latest.ts";

it("runs one request at a time, skips all that wait but the newest, and hides the failure of an aborted one", async () => {
  const latest = new Latest();
  const events = [];
  const ask = (name) =>
    latest.run(async (signal) => {
      events.push(`${name} starts`);
      await new Promise((resolve) => setTimeout(resolve));
      events.push(`${name} ends`);
      signal.throwIfAborted();
      return name;
    });
  const results = Promise.all(["a", "b", "c"].map(ask));
  await latest.idle();
  expect(events).toEqual(["a starts", "a ends", "c starts", "c ends"]);
  expect(await results).toEqual([null, null, "c"]);
  await expect(latest.run(() => Promise.reject(new Error("fault")))).rejects.toThrow("fault");
  expect(await ask("d")).toBe("d");
});
