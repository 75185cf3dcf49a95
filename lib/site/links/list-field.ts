import type { Field } from "./link-format.ts";

export const MAX_LIST = 24;

/** Ids with commas between. */
export function listField(key: string): Field<string[] | undefined> {
  return {
    key,
    absent: undefined,
    read(text, complain) {
      const items = [...new Set(text.split(",").filter(Boolean))];
      if (items.length > MAX_LIST) complain();
      return items.slice(0, MAX_LIST);
    },
    write: (items) => items?.join(","),
  };
}
