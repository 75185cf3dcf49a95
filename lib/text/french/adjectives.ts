import { wordSet } from "../spelling.ts";

const IRREGULAR = `
  bas/basse beau/belle/bel blanc/blanche bref/brève cadet/cadette doux/douce épais/épaisse faux/fausse favori/favorite fou/folle/fol
  frais/fraîche franc/franche gentil/gentille gras/grasse grec/grecque gros/grosse jumeau/jumelle long/longue
  malin/maligne mou/molle/mol muet/muette net/nette nouveau/nouvelle/nouvel nul/nulle paysan/paysanne public/publique
  roux/rousse sec/sèche turc/turque vieux/vieille/vieil`;

/** They add -e, against what their ending suggests. */
const REGULAR = wordSet(`
  amer civil clair espagnol mongol nu clos confus diffus direct divers exclu gris inclus indécis majeur meilleur
  mineur noir obscur partisan précis concis imprécis puéril subtil vil viril volatil acquis admis assis compris mis pris
  promis requis soumis exquis`);

/** One form for both genders, though the ending does not show it. */
const EPICENE = wordSet(`
  adulte adverse alerte antisémite arabe austère aveugle bizarre brave chauve cosmopolite croate démocrate dense
  digne drôle émérite gauche grave honnête immense intense inverse jaune jeune lâche malade mince morne nocturne pâle
  proche prospère riche rose rude russe sale sévère sincère suisse superbe vague`);

const EPICENE_ENDING = /(que|[bcdfgptv][lr]e|[ao]ire|[iï]de|[ioè]le|ste|[gmpx]e|phone|phe|ène|erne|[ao]ce|[ao]re)$/;

const ROMAN_ORDINAL = /^[ivx]+e$/;
const INVARIABLE = wordSet("bien chic extra marron mi orange pop pro rock snob standard super sympa top");

/** The first ending that fits decides. */
const GENDER_ENDINGS: [masculine: string, feminine: string][] = [
  ["érieur", "érieure"],
  ["teur", "trice"],
  ["eux", "euse"],
  ["eur", "euse"],
  ["if", "ive"],
  ["euf", "euve"],
  ["el", "elle"],
  ["eil", "eille"],
  ["en", "enne"],
  ["on", "onne"],
  ["er", "ère"],
  ["et", "ète"],
  ["gu", "guë"],
  ["", "e"],
];

const REGULAR_IN_AL = wordSet("banal bancal fatal natal naval");

function pluralOf(singular: string): string {
  if (/[sx]$/.test(singular)) return singular;
  if (singular.endsWith("eau")) return `${singular}x`;
  return singular.endsWith("al") && !REGULAR_IN_AL.has(singular) ? `${singular.slice(0, -1)}ux` : `${singular}s`;
}

function paradigm(masculine: string, feminine: string, ...beforeVowel: string[]): string[] {
  return [masculine, feminine, pluralOf(masculine), pluralOf(feminine), ...beforeVowel];
}

const LISTED = [
  ["tout", "toute", "tous", "toutes"],
  ...Array.from(wordSet(IRREGULAR), (forms) => paradigm(...(forms.split("/") as [string, string]))),
  ...Array.from(REGULAR, (masculine) => paradigm(masculine, `${masculine}e`)),
  ...Array.from(EPICENE, (form) => paradigm(form, form)),
];

export function adjectiveForms(word: string): string[] {
  const listed = LISTED.find((forms) => forms.includes(word));
  if (listed) return listed;
  if (!/^[a-zà-öø-ÿœ]{3,}$/.test(word) || ROMAN_ORDINAL.test(word) || INVARIABLE.has(word)) return [];

  const singular =
    /[ao]is$/.test(word) && !/^(vr|g)ais$/.test(word) ? word : word.replace(/aux$/, "al").replace(/s$/, "");
  if (EPICENE_ENDING.test(singular)) return paradigm(singular, singular);
  const isFeminine = /[eë]$/.test(singular);
  const [masculine, feminine] = GENDER_ENDINGS.find((endings) => singular.endsWith(endings[isFeminine ? 1 : 0]))!;
  const stem = singular.slice(0, singular.length - (isFeminine ? feminine : masculine).length);
  return paradigm(stem + masculine, stem + feminine);
}
