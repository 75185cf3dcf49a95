import { wordSet } from "../spelling.ts";

/** Singulars in -s that no rule tells from a plural, and nouns with one number only. */
export const INVARIANT_NOUNS = wordSet(`
  abus acquis aguets alentours ananas annales appentis atlas autobus avis bas biais blocus blues bois bonus bras
  brebis buis bus cactus cadenas calvados campus canevas cannabis cas cassis chamois chaos châssis cliquetis colis
  commis compas compromis consensus contrepoids corps corpus cosmos coulis coutelas croquis cursus débarras débris
  décombres dedans dehors dépens dessous dessus devis dos embarras encens enclos engrais entrelacs envers fatras
  fiançailles fils fœtus fois fonds fracas frais funérailles gâchis gars gens glas gras gris gros héros houmous humus
  iris jus laps las lavis legs lilas logis lotus lys maïs malus maquis marquis matelas mépris mets minibus mœurs
  moins mois oasis obsèques obus opus os paradis pardessus parvis pas pathos pays pelvis permis pervers plus poids
  pouls préavis printemps processus propos prospectus puits radis refus remords repas repos représailles revers
  rhinocéros salsifis sas sens souris surplus sursis suspens syphilis tamis tapis taudis temps ténèbres tennis
  terminus thermos tiers tournevis tracas travers trépas univers utérus verglas vernis vers vis`);

/** Mostly singulars: "procès", "discours", "Anglais", "stress", "coronavirus". */
export const INVARIANT_ENDING = /(ès|ours|ais|ois|ss|virus|[xz])$/;

/** Regular plurals with such an ending. */
export const PLURALS_LIKE_SINGULARS = wordSet(`
  amours balais carrefours contours convois délais désarrois détours emplois envois essais fours jours
  lois octrois parois pourtours quais renvois retours rois séjours tambours tournois tours vautours`);

/** Units and the like, which have no written plural, and the months, which are all but names. */
export const UNCOUNTED = wordSet(`
  av cm dr etc ha kg km me mg min ml mlle mm mme mr no st
  janvier février mars avril mai juin juillet août septembre octobre novembre décembre nord sud est ouest`);

export const FUNCTION_WORDS = wordSet(`
  au aux ce ces du elle elles il ils je leur leurs lui ma mes mon ne nos notre nous on ont qui que sa se ses sont ta te
  tes tu vos votre vous`);

/** They take -x, as all in -eau do. Other nouns in -eux and -oux are singulars too: "religieux", "époux". */
export const NOUNS_TAKING_X = wordSet(`
  adieu aveu bijou boyau caillou cheveu chou dieu enjeu essieu étau feu genou hibou jeu joujou joyau lieu milieu neveu
  noyau pieu pou préau tuyau voeu vœu`);

/** Their plural is not in -aux. */
export const REGULAR_IN_AL = wordSet("aval bal carnaval chacal festival récital régal");

export const IRREGULAR_NOUNS: readonly (readonly [singular: string, plural: string])[] = [
  ["aïeul", "aïeux"],
  ["bail", "baux"],
  ["ciel", "cieux"],
  ["corail", "coraux"],
  ["émail", "émaux"],
  ["madame", "mesdames"],
  ["mademoiselle", "mesdemoiselles"],
  ["matériau", "matériaux"],
  ["monsieur", "messieurs"],
  ["oeil", "yeux"],
  ["œil", "yeux"],
  ["travail", "travaux"],
  ["vitrail", "vitraux"],
];
