import { expect, it } from "vitest";
import { carryErrors } from "./carry-errors.ts";

const [clean, noisy] = ["She ate an apple.", "She ate a apple."];

it.each([
  ["keeps the error through an edit elsewhere", "Then she ate an  apple pie.", "Then she ate a  apple pie."],
  ["drops an error whose word is gone", "Birds sing", "Birds sing"],
  ["leaves the noisy sentence when only the compared word changes", "She ate the apple.", noisy],
  ["empties it with the clean one", "", ""],
])("%s", (_, edited, expected) => {
  expect(carryErrors(clean, noisy, edited)).toBe(expected);
});

it("leaves a noisy sentence that has a missing word", () => {
  expect(carryErrors(clean, "She ate apple.", "He ate an apple.")).toBe("She ate apple.");
});
