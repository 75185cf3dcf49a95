import { expect, it } from "vitest";
import { inFrench } from "../../../testing/sentences.ts";
import { otherControls } from "./other-controls.ts";

it.each([
  ["Il a des voitures *rapides.", "superbes"],
  ["Elle salue l'*ancien maire.", "étrange"],
  ["Je mange *souvent ici.", "parfois"],
  ["Elle *chante bien.", "chantait"],
  ["*Elle chante bien.", "celle-ci"],
  ["*Il faut partir.", undefined],
  ["Il est *capable de gagner.", undefined],
])("in %s starts with %s", (text, control) => {
  expect(otherControls(...inFrench(text))[0]).toBe(control);
});
