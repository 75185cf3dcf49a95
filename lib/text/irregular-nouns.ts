import type { NounForm } from "./grammar.ts";

/** From either form of a noun to the other. */
export function irregularForms(nouns: readonly (readonly [singular: string, plural: string])[]): Map<string, NounForm> {
  return new Map(
    nouns.flatMap(([singular, plural]): [string, NounForm][] => [
      [singular, { text: plural, number: "plural" }],
      [plural, { text: singular, number: "singular" }],
    ]),
  );
}
