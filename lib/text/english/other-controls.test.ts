import { expect, it } from "vitest";
import { inEnglish } from "../../../testing/sentences.ts";
import { otherControls } from "./other-controls.ts";

it.each([
  ["It is a *big house.", "strange"],
  ["It is an *empty house.", "old"],
  ["It is *bigger than mine.", "stranger"],
  ["She *opened the door.", "changed"],
  ["She sang *loudly.", "quietly"],
  ["*They left.", "we"],
  ["She is *fond of tea.", undefined],
  ["*He hurt himself.", undefined],
])("gives %s first %s", (text, control) => {
  expect(otherControls(...inEnglish(text))[0]).toBe(control);
});
