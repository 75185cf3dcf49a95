import type { Spelling } from "../grammar.ts";
import { wordSet } from "../spelling.ts";

/** A word, then what people write for it. */
const COMMON = wordSet(`
  absence/abscence accueil/acceuil accueillir/acceuillir adresse/addresse agression/aggression
  apercevoir/appercevoir après/aprés/apres aujourd'hui/aujourdhui/aujourd'huit auparavant/auparavent autant/autent
  beaucoup/beacoup/beaucoups/bocoup bientôt/bientot bizarre/bizzare cauchemar/cauchemard certain/certin
  chaque/chaques cinq/cinque confiance/confience connexion/conexion courir/courrir dangereux/dangeureux déjà/déja/deja
  dehors/dehor désormais/désormait développement/dévelopement/développemment dilemme/dilemne enfant/enfent
  enfants/enfents environ/environt été/eté exemple/example exercice/exercise faisait/fesait
  faisant/fesant famille/famile femme/feme gentil/genti gouvernement/gouvernment hasard/hazard hôpital/hopital
  hôtel/hotel jamais/jamait langage/language longtemps/longtemp/lontemps lorsque/lorque magasin/magazin
  maintenant/maintenent/maintnant malgré/malgrés mariage/marriage mieux/mieu mourir/mourrir
  nourrir/nourir occurrence/occurence orgueil/orgeuil parallèle/paralèlle parfois/parfoit parmi/parmis pendant/pandant
  peut-être/peut-etre/peutêtre plusieurs/plusieur plutôt/plutot pourquoi/pourqoi pourra/poura pourrait/pourait
  presque/presqe quand/qand quatre/quatres quelque/quelqe rythme/rytme souvent/souvant succès/succés
  temps/tempts toujours/toujour trafic/traffic très/trés/tres trop/trops voiture/voitur vraiment/vraiement`);

const LISTED = new Map(
  Array.from(COMMON, (entry) => {
    const [word, ...wrong] = entry.split("/");
    return [word, wrong];
  }),
);

const PATTERNS: readonly (readonly [RegExp, string])[] = [
  // A lost accent. At a word's end or in "ré-" it often tells two words apart: "marché", "répartir".
  [/(?<!^r)é(?=.{3})/, "e"],
  [/[èê](?=.{2})/, "e"],
  [/ç(?=[aou])/, "c"],
  // The wrong accent.
  [/è(?=[^aeiou]+es?$)/, "é"],
  [/ê(?=[^aeiou]+es?$)/, "è"],
  // One consonant for two, in a word too long to have a twin.
  [/(?=.{7})^(.*?)([cflmnpt])\2/, "$1$2"],
  // Two for one.
  [/(?<=.{2}ion)(?=a(l|ux))/, "n"],
  // A nasal vowel spelt the other way.
  [/(?<=.{4})emment$/, "ament"],
  [/(?<=.{4})ence(?=s?$)/, "ance"],
];

/** A pattern would turn these into other words: "forêt" into "foret", "souffre" into "soufre". */
const WITH_TWIN =
  /^(ça$|allégro|ballad|billion|boîte|butt|caméra|chèvre|coll[aeo]|désign|détonn|dévi|évidemment|faîte|forêt|g[èê]ne|habill|île|interpell|lutt|palli|p[èê]ch|pill|souffr|tête)|î(n?t|mes|tes)$/;

function misspellings(word: string): string[] {
  const patterned = WITH_TWIN.test(word) ? [] : PATTERNS.map(([pattern, wrong]) => word.replace(pattern, wrong));
  return [...new Set([...(LISTED.get(word) ?? []), ...patterned])].filter((text) => text !== word);
}

/** Since 1990, i and u need no circumflex. */
const withoutVariants = (word: string): string => word.replace("î", "i").replace("û", "u");

export const spelling: Spelling = { keyboard: ["azertyuiop", "qsdfghjklm", "wxcvbn"], misspellings, withoutVariants };
