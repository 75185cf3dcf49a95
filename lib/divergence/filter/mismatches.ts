import { plain } from "../../text/spelling.ts";

// Differences between English and French that turn on one small word, which an encoder weighs too lightly.
// Each test is narrow, since a translator may well convert a unit or say "unable" for "ne peut pas".

const list = (words: string): string[] => words.split(" ");
const anyOf = (words: string): RegExp => new RegExp(`(?<![\\p{L}'])(${list(words).join("|")})(?!\\p{L})`, "u");

/** A number, and its English and French words. "One" and "neuf" also mean other things. */
const NUMBER_WORDS = new Map(
  `2 two second deux deuxième seconde both twice|3 three third trois troisième tiers|4 four fourth quatre quatrième|
  5 five fifth cinq cinquième|6 six sixth sixième|7 seven seventh sept septième|8 eight eighth huit huitième|9 nine ninth neuf|
  10 ten tenth dix dixième|11 eleven onze|12 twelve douze|13 thirteen treize|14 fourteen quatorze|15 fifteen quinze|
  16 sixteen seize|20 twenty vingt|30 thirty trente|40 forty quarante|50 fifty cinquante|60 sixty soixante|
  100 hundred hundreds cent cents centaine centaines|1000 thousand thousands mille millier milliers|
  1000000 million millions|1000000000 billion billions milliard milliards`
    .split("|")
    .map((entry) => list(entry.trim()))
    .flatMap(([value, ...words]) => words.map((word) => [word, value] as const)),
);

/** With one of these, a good translation may have another number. */
const CONVERTED = anyOf(
  "miles? mph feet foot ft inch(es)? yards? pounds? lbs? ounces? oz stone acres? gallons? fahrenheit °f " +
    "[ap]\\.?m o'clock noon midnight half quarters? dozens? fortnight decades? century centuries floor grade trillions? " +
    "(seven|eigh|nine)(teen|ty)\\w* \\w+ties \\w+ty-\\w+ \\d0'?s",
);

/** "40 thousand" is "40 000", and "60 billion" is "60 000 millions", so after a number its scale is left out. */
function numbersOf(text: string): Set<string> {
  const joined = text.replace(/(?<=\d)[\s,.](?=\d{3}(?!\d))/g, "").replace(/(per|pour) cent/g, "%");
  const values = (joined.match(/\d+|\p{L}+/gu) ?? []).map((word) => (/^\d/.test(word) ? word : NUMBER_WORDS.get(word)));
  const leading = values.filter((value, place) => value && !(values[place - 1] && /^1(000)+$/.test(value)));
  return new Set(
    leading.flatMap((value) => value!.replace(/^0+/, "").replace(/(?<=^(?!1(000)+$)\d+?)(000)+$/, "") || []),
  );
}

const QUANTITY = /(\d+(?:[.,]\d+)?)\s?(million|billion|milliard|[µmk]?g|[mc]?l|[cmk]m)s?(?![\p{L}'])/gu;

/** One number has another scale or metric unit on each side, as in "5 mg" and "5 g". */
function unitsDiffer(english: string, french: string): boolean {
  const [source, target] = [english, french].map((text) =>
    [...plain(text).matchAll(QUANTITY)].map(([, number, unit]) => ({
      number: number.replace(",", "."),
      unit: unit.replace("milliard", "billion"),
    })),
  );
  return source.some(({ number, unit }) => {
    const same = target.filter((other) => other.number === number);
    return same.length > 0 && same.every((other) => other.unit !== unit);
  });
}

/** Each side has a number that the other lacks. */
export function numbersDiffer(english: string, french: string): boolean {
  if (unitsDiffer(english, french)) return true;
  const [source, target] = [english, french].map((text) => numbersOf(plain(text)));
  const lacks = (own: Set<string>, other: Set<string>): boolean => [...own].some((number) => !other.has(number));
  return (
    lacks(source, target) && lacks(target, source) && !CONVERTED.test(plain(english).replace(/\d(?=\p{L}{2})/gu, "$& "))
  );
}

const DENIES = {
  en: /(\b(not|never|cannot)|n't)\b(?! (only|just|least|until|long|to mention|yet|forget|far|hesitate|bad|mind))|\b(has|have|had|contains?) no\b(?! (doubt|longer|more|less|fewer|choice|other))/,
  fr: /\bn(e |')(?!oubli|hésit)([^\s,.;:]+ ){0,3}(pas|jamais|aucune?|rien)\b(?! (seulement|mal|que|loin))|\bsans\b(?! (doute|cesse))/,
};

/** Any word that may stand for the other side's negation. */
const MAY_DENY = {
  en: anyOf(
    "not? non\\w* \\w+n't cannot never nor neither nothing nobody nowhere without un(?!der|i[tovq])\\w+ " +
      "(in(?=ab|ac[ct]|ad|app|c[ao][pmnr]|dep|ef|ev|sig|suf|val|vis)|im[pm](?=[aeo][rst][^t])|irr|ill|dis(?!eas|t)|a(?=sym))\\w+ " +
      "\\w+less\\w* \\w*free fail\\w* lack\\w* absen\\w+ avoid\\w* prevent\\w* refus\\w+ den[iy]\\w+ miss\\w* stop\\w* " +
      "yet still few little hardly barely scarcely only until far rather instead remains? stay\\w* keep\\w* away wrong\\w* hard",
  ),
  fr: anyOf(
    "ne n(?=') pas non ni sans aucune?s? nul\\w* jamais rien guère peu loin plutôt lieu faute seule?s? seulement mal " +
      "(in(?=[aeuéo]|c[aeo]|d[eéi][mpfs]|suf|sign|vis|just|fond)|im[pm](?=[aeoru][rstiéd][^t])|irr|ill|dés|mé[cf])\\p{L}+ in\\p{L}+[ai]bles? dépourvu\\p{L}* " +
      "ignor\\p{L}+ refus\\p{L}* manqu\\p{L}+ évit\\p{L}+ absen\\p{L}+ interdi\\p{L}+ faux hors exclu\\p{L}*",
  ),
};

/** One side plainly denies, and the other has no word that could. A question may be put either way. */
export function negationDiffers(english: string, french: string): boolean {
  const [en, fr] = [english, french].map((text) =>
    plain(text)
      .replace(/(?<=\bn)' /g, "'")
      .replace(/ (?=n't)/g, ""),
  );
  if (en.includes("?")) return false;
  const frenchWords = fr.replace(/(?<=\b([ldsjmtc]|qu))'/g, " ").replace(/\bn'/g, "ne ");
  return (DENIES.en.test(en) && !MAY_DENY.fr.test(frenchWords)) || (DENIES.fr.test(fr) && !MAY_DENY.en.test(en));
}
