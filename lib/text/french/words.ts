import { wordSet } from "../spelling.ts";

/** Those that Issam et al. (2025) study, and their elided forms. */
export const ARTICLES = wordSet("la le un une les des l'");
export const PREPOSITIONS = wordSet(`
  à après avant avec chez contre dans de depuis derrière devant durant en entre envers environ jusque malgré par parmi
  pendant pour sans sauf selon sous suivant sur vers d' jusqu'`);

/** "Aujourd'hui", "quelqu'un" and "presqu'île" are single words. */
export const ELISIONS = wordSet("c ç d j l m n s t qu jusqu lorsqu puisqu quoiqu");
