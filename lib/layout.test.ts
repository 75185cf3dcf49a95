import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { FOLDERS } from "../.dependency-cruiser.js";

it("has the folders that the linter orders, and the architecture page lists them in that order", () => {
  const listed = [...readFileSync("docs/architecture.md", "utf8").matchAll(/^ {2}(\w+)\/ /gm)].map(
    ([, folder]) => folder,
  );
  expect(listed).toEqual(FOLDERS);
  expect(readdirSync("lib").filter((name) => !name.includes("."))).toEqual(FOLDERS.toSorted());
});
