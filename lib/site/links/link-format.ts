import { shortened } from "../../base/format.ts";

/** Of the sentence and corpus pages. Their version 1 knew only the measures as published. */
export const LINK_VERSION = 2;

/** One key of a link. */
export interface Field<T> {
  key: string;
  /** What an absent key means. */
  absent: T;
  /** Gives what it can read of the text, and tells `complain` of the rest. */
  read(text: string, complain: (problem?: string) => void): T;
  /** Nothing leaves the key out. */
  write(value: T): string | undefined;
}

export type Fields<View> = { [Name in keyof Required<View>]: Field<View[Name]> };

export function textField(key: string): Field<string | undefined> {
  return { key, absent: undefined, read: (text) => text, write: (value) => value };
}

export function switchField(key: string): Field<boolean> {
  const choice = choiceField(key, ["0", "1"], "0");
  return {
    key,
    absent: false,
    read: (text, complain) => choice.read(text, complain) === "1",
    write: (on) => (on ? "1" : undefined),
  };
}

export function choiceField<T extends string, Absent extends T | undefined>(
  key: string,
  choices: readonly T[],
  absent: Absent,
): Field<T | Absent> {
  return {
    key,
    absent,
    read(text, complain) {
      if (choices.includes(text as T)) return text as T;
      complain();
      return absent;
    },
    write: (value) => (value === absent ? undefined : value),
  };
}

/** Commas, colons and slashes are safe in a fragment, and easier to read as they are. */
function encode(text: string): string {
  return new URLSearchParams({ "": text })
    .toString()
    .slice(1)
    .replace(/%2C|%3A|%2F/g, decodeURIComponent);
}

function isWellEncoded(fragment: string): boolean {
  try {
    decodeURIComponent(fragment);
    return true;
  } catch {
    return false;
  }
}

export function writeLink<View>(fields: Fields<View>, view: View, version = LINK_VERSION): string {
  const pairs = (Object.keys(fields) as (keyof View)[]).flatMap((name) => {
    const text = fields[name].write(view[name]);
    return text === undefined ? [] : [`${fields[name].key}=${encode(text)}`];
  });
  return `#${[`v=${version}`, ...pairs].join("&")}`;
}

export interface ReadLink<View> {
  view: View;
  /** Sentences for the user, on what could not be read. */
  problems: string[];
}

/** Reads all that it can of a fragment. A damaged or newer link is said to be so, never taken for no link. */
export function readLink<View>(fields: Fields<View>, fragment: string, newest = LINK_VERSION): ReadLink<View> {
  const params = new URLSearchParams(fragment.replace(/^#/, ""));
  const damage: string[] = isWellEncoded(fragment) ? [] : ["a character in it is garbled"];
  const problems: string[] = [];
  const entries = Object.entries<Field<unknown>>(fields).map(([name, field]) => {
    const text = params.get(field.key);
    params.delete(field.key);
    const complain = (problem?: string): void =>
      void (problem ? problems.push(problem) : damage.push(`“${field.key}=${shortened(text!, 40)}” cannot be read`));
    return [name, text === null ? field.absent : field.read(text, complain)];
  });

  const version = params.get("v");
  const unknown = [...new Set(params.keys())].filter((key) => key !== "v");
  const unknownKeys = unknown.slice(0, 5).map((key) => `“${shortened(key, 20)}”`);
  if (Number(version) > newest) {
    problems.unshift(
      `This link is from a newer Errata (format ${Number(version)}). What this one can read of it is shown.`,
    );
  } else {
    if (version !== null && !/^[1-9]$/.test(version)) damage.push("its version cannot be read");
    if (unknown.length > 0) damage.push(`${unknownKeys.join(", ")} means nothing here`);
    if (damage.length > 0) problems.unshift(`This link is damaged: ${damage.join("; ")}. The rest of it is shown.`);
  }
  return { view: Object.fromEntries(entries) as View, problems };
}

/** Reads a link with the switch `published`. One of version 1 has it on, as its sender saw the page. */
export function readMeasuresLink<View extends { published: boolean }>(
  fields: Fields<View>,
  fragment: string,
): ReadLink<View> {
  const { view, problems } = readLink(fields, fragment);
  const isFirst = new URLSearchParams(fragment.replace(/^#/, "")).get("v") === "1";
  return { view: isFirst ? { ...view, published: true } : view, problems };
}
