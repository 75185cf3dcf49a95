import type { Spelling } from "../grammar.ts";
import { wordSet } from "../spelling.ts";

/** Each word, then how it is misspelt. */
const LISTED = new Map(
  `
  about abaut, absence absense, accident accidant, across accross, actually actualy, again agian, against againts,
  almost allmost, already allready, also allso, although altough, always allways, among amoung, another anoter,
  answer anser, apartment appartment, argument arguement, around arround, basically basicly, beautiful beatiful,
  because becuase becouse, before befor, beginning begining, bicycle bycicle, breakfast brekfast, brother broter,
  building bilding, business buisness, category catagory, certain certian, children childern,
  chocolate choclate, coffee coffe, colleague collegue, comfortable confortable, coming comming,
  committee commitee, company compagny, conscious concious, could coud, country contry, daughter dauther,
  decided dicided, definitely definately, describe discribe, development developement, different diffrent,
  disappear dissapear, disappointed dissapointed, doctor docter, does doas, during durring, early erly, eighth eigth,
  embarrassed embarassed, enough enought, environment enviroment, especially especialy, every evry,
  everything everthing, example exemple, except exept, exercise excercise, familiar familar, family familly,
  famous famouse, february febuary, finally finaly, first frist, foreign foriegn, forty fourty, forward foward,
  future futur, garden gardin, government goverment, grammar grammer, guard gaurd, happened happend, having haveing,
  heard heared, height heigth, holiday holliday, hospital hospitel, house hause, important importent,
  independent independant, interest intrest, interesting intresting, kitchen kichen, knew knwe, knowledge knowlege,
  language langauge, library libary, little littel, making makeing, many meny, maybe mabye,
  medicine medecine, million milion, minute minite, minutes minuts, money mony, month mounth, morning mornig,
  necessary neccessary, neighbour nieghbour, night nigth, occasion occassion, occurred occured, often offen,
  opinion oppinion, opportunity oportunity, paid payd, parliament parliment, people poeple peple, perhaps prehaps,
  person persone, picture pictur, police polise, president presedent, pretty prety, privilege priviledge,
  probably probaly, problem problam, professor proffesor, question questoin, really realy,
  recommend reccomend, referred refered, relevant relevent, religious religous, remember remeber, responsible responsable,
  restaurant restaraunt, rhythm rythm, said siad, schedule shedule, school scool, second secund, sentence sentance,
  separate seperate, should shoud, similar similiar, since sinse, something somthing, sometimes somtimes, speech speach,
  stopped stoped, strength strenght, studied studyed, studying studing, successful succesful, surprise suprise,
  teacher techer, their thier, thought thougt, through throught, together togheter, tomorrow tommorow, tongue tounge,
  tried tryed, truly truely, until untill, using useing, usually usualy, vegetables vegtables, very verry,
  weather wheather, wednesday wensday, weird wierd, when whan, where whre, whether wheter, which wich, while whil,
  with whith, without whithout, women wemen, would woud, writing writting, written writen, yesterday yesturday,
  young yong`
    .split(",")
    .map((entry) => entry.trim().split(" "))
    .map(([word, ...wrong]) => [word, wrong]),
);

/** They ask for long words, since a short one too easily becomes another: "later" for "latter". */
const PATTERNS: readonly (readonly [RegExp, string])[] = [
  [/cei(?=[vpl])/, "cie"],
  [/(?<=[^c])ie(?=v|f|ce|nd$|nds$|ld)/, "ei"],
  // A doubled consonant made single, but not before an ending: "planed" is a word.
  [/(?<=^[a-z]{1,3})([cdfglmnprst])\1(?=[a-z]{4})(?!ings?$|iest$)/, "$1"],
  [/(?<=[a-z]{3})ful$/, "full"],
  [/(?<=[a-z]{4})ally$/, "aly"],
  [/(?<=[a-z]{4}[tv])ely$/, "ly"],
  [/(?<=[a-z]{5})ence(?=s?$)/, "ance"],
  [/(?<=[a-z]{5})ance(?=s?$)/, "ence"],
  [/(?<=[a-z]{4})ible$/, "able"],
  [/(?<=[a-z]{2}[^aeiou])ies$/, "ys"],
  [/(?<=[a-z]{2})ght(?=s?$)/, "gth"],
];

/** The patterns would make these, which are words or accepted spellings. */
const WORDS = wordSet(`
  ascendence collectable dependance deserts discernable fileted fileting guerilla guerillas manikin manikins rifling
  skilful skilfully wilful wilfully`);

function misspellings(word: string): string[] {
  const byPattern = /^[a-z]+$/.test(word) ? PATTERNS.map(([pattern, wrong]) => word.replace(pattern, wrong)) : [];
  return [...new Set([...(LISTED.get(word) ?? []), ...byPattern])].filter(
    (wrong) => wrong !== word && !WORDS.has(wrong),
  );
}

/** British spellings, and what makes each American. */
const VARIANTS: readonly (readonly [RegExp, string])[] = [
  [/(?<=..[iy])s(?=e[drs]?$|ers$|ing$|ations?$|ational$)/, "z"],
  [/(?<=..)our(?=s?$|ed$|ing$|[af]|ite|hood|less)/, "or"],
  [/(?<=.[bt])re(?=s?$)/, "er"],
  [/(?<=..[aeiou])ll(?=ed$|ing$|[eo]rs?$|ous$)/, "l"],
  [/(?<=def|off|lic|pret)ence/, "ense"],
  [/(?<=[aeo]log)ue/, ""],
  [/(?<=gram)me(?=s?$)/, ""],
  [/^sceptic/, "skeptic"],
  [/(?<=^(?:p|an|encyclop|orthop|h|leuk|arch))ae(?=d|m|sth|ol)/, "e"],
  [/(?<=^(?:f|man))oe(?=t|uv)/, "e"],
  [/(?<=^s?m)ould/, "old"],
  [/^cos(?=y$|ier$)/, "coz"],
  [/^pyjama/, "pajama"],
  [/(?<=judg|acknowledg)e(?=ment)/, ""],
];

function withoutVariants(word: string): string {
  return VARIANTS.reduce((spelt, [british, american]) => spelt.replace(british, american), word);
}

export const spelling: Spelling = { keyboard: ["qwertyuiop", "asdfghjkl", "zxcvbnm"], misspellings, withoutVariants };
