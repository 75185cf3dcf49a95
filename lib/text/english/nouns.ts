import { wordSet } from "../spelling.ts";

/** Nouns with one number only, or one form for both, that `pluralize` would inflect. */
export const INVARIANT_NOUNS = wordSet(`
  access accountability anger applause asbestos assistance attention auspices awareness baggage beef behalf
  billiards bread cattle chaos clergy clothes coal confidence consent corruption cosmos courage data dignity
  earnings education electricity employment enforcement entertainment evidence feedback funding furniture gold golf
  goods grassroots gratitude guidance happiness harassment hatred honesty housing hunger immigration importance
  independence inflation insurance intelligence internet jewellery jewelry knowledge labor laughter legislation
  leisure luck luggage mankind marketing means milk money nightlife odds offspring outskirts overseas oxygen pants
  patience peace percent poverty privacy proceeds progress publicity pyjamas racism remains safety scenery shopping
  soccer spacecraft spending stuff sunglasses sunshine surroundings terrorism thanks today tomorrow tonight tourism
  training transparency trousers unemployment violence weather whereabouts wisdom yesterday`);

/** Nouns in -ics name a field ("politics"), but for these. */
export const PLURALS_IN_ICS = wordSet(`
  academics antibiotics attics characteristics classics clinics comics critics epidemics fabrics fanatics graphics
  lyrics medics pandemics paramedics picnics plastics relics republics sceptics skeptics statistics tactics topics`);

/** Units and the like, which have no written plural. */
export const ABBREVIATIONS = wordSet("bn cm etc ft kg km lb lbs mg min ml mm mph mr mrs ms oz pm ppm pp tv vs");

/** Words that only look like nouns to a suffix rule: "its" is no plural of "it". */
export const FUNCTION_WORDS = wordSet(`
  am are as be does did do has have is was were he her hers him his i it its me my our ours she their theirs them they
  us we you your yours that these this those thus no not yes perhaps always sometimes besides towards
  myself yourself himself herself itself ourselves yourselves themselves`);

/** Singular and plural, where `pluralize` is wrong or picks a learned form that few people write. */
export const IRREGULAR_NOUNS: readonly (readonly [singular: string, plural: string])[] = [
  ["abdomen", "abdomens"],
  ["ache", "aches"],
  ["avalanche", "avalanches"],
  ["bias", "biases"],
  ["brownie", "brownies"],
  ["cache", "caches"],
  ["café", "cafés"],
  ["calorie", "calories"],
  ["canvas", "canvases"],
  ["cookie", "cookies"],
  ["epoch", "epochs"],
  ["excuse", "excuses"],
  ["focus", "focuses"],
  ["gulf", "gulfs"],
  ["headache", "headaches"],
  ["hippie", "hippies"],
  ["hypothesis", "hypotheses"],
  ["lens", "lenses"],
  ["monarch", "monarchs"],
  ["muse", "muses"],
  ["niche", "niches"],
  ["omen", "omens"],
  ["regimen", "regimens"],
  ["rookie", "rookies"],
  ["selfie", "selfies"],
  ["specimen", "specimens"],
  ["stomach", "stomachs"],
  ["tech", "techs"],
  ["use", "uses"],
  ["veto", "vetoes"],
  ["virus", "viruses"],
];
