import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { button } from "./page.ts";

const NOUNS = ["baker", "pilot", "doctor", "teacher", "farmer", "singer"];

export const sentences = (count: number) =>
  Array.from(
    { length: count },
    (_, i) => `The ${NOUNS[i % 6]} waited ${i + 2} hours for a letter from the ${NOUNS[(i * 5 + 1) % 6]}.`,
  ).join("\n");

/** Drops files on the page, each by its name. */
export async function drop(page: Page, files: Record<string, string | Buffer>) {
  const dataTransfer = await page.evaluateHandle(
    (encoded) => {
      const transfer = new DataTransfer();
      for (const [name, base64] of encoded)
        transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
      return transfer;
    },
    Object.entries(files).map(([name, content]) => [name, Buffer.from(content).toString("base64")]),
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

export async function pickModel(page: Page, id: string) {
  await button(page, /^Model /).click();
  await button(page, new RegExp(`^${id} \\d`)).click();
}

/** The rows of a list such as "Your studies". */
export const kept = (page: Page, title: string) => page.getByRole("region", { name: title }).getByRole("listitem");

export async function savedStudy(page: Page, corpus: string, index = 0) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    button(page, `Download the study of ${corpus}`).nth(index).click(),
  ]);
  return JSON.parse(readFileSync(await file.path(), "utf8"));
}
