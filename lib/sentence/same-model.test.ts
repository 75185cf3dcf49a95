import { expect, it } from "vitest";
import { isSameModel } from "./same-model.ts";

it.each([
  ["m@aaaaaaaa", "a", true],
  ["m@bbbbbbbb", "b", false],
  ["m~tuned", "a", false],
])("takes %s at revision %s for the site's model: %s", (id, revision, expected) => {
  expect(isSameModel({ id: "m", revision: "a" }, { id, revision })).toBe(expected);
});
