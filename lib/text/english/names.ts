import type { Sentence } from "../sentence.ts";
import { wordSet } from "../spelling.ts";
import { wordAt } from "./context.ts";

const TITLES = wordSet("dr judge king minister miss mr mrs ms president prince professor queen senator sir");

const FIRST_NAMES = wordSet(`
  adam alex alice andrew ann anna anne ben bob boris charles chris daniel david donald elizabeth emily emma george harry
  helen jack james jane jim joe john julia kate laura lisa lucy maria mark mary michael mike paul peter richard robert
  sam sarah sophie steve susan theresa thomas tom william`);

/** They take no "the", as "the Netherlands" does. */
export const BARE_PLACES = wordSet(`
  africa america asia australia beijing berlin boston brazil britain brussels california canada chicago china egypt
  england europe france germany greece india indonesia iran iraq ireland israel italy japan london madrid mexico moscow
  paris poland rome russia scotland spain sweden syria texas tokyo turkey wales washington`);

/** Of the name from `start` to `head`. Any other may be a team's or a firm's, which can take a plural verb. */
export function isPerson(sentence: Sentence, start: number, head: number): boolean {
  const opensName = (index: number): boolean =>
    FIRST_NAMES.has(wordAt(sentence, index)) || TITLES.has(wordAt(sentence, index));
  return opensName(start) || (head > start && opensName(head - 1));
}
