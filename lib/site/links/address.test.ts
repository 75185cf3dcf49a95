import { afterEach, expect, it, vi } from "vitest";
import { holdAddress, releaseAddress } from "./address.ts";

afterEach(() => vi.unstubAllGlobals());

it.each([
  ["#old", "#typed"],
  ["#pasted", "#pasted"],
])("where the address is %s when a held one is released, leaves %s", (then, expected) => {
  const location = { href: "http://localhost/", hash: "#old" };
  vi.stubGlobal("location", location);
  vi.stubGlobal("history", { replaceState: (_state, _title, fragment) => (location.hash = fragment) });
  holdAddress("#typed", "replace");
  location.hash = then;
  releaseAddress();
  expect(location.hash).toBe(expected);
});
