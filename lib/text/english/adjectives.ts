import { wordSet } from "../spelling.ts";

/** Those that compare with -er and -est. No rule tells "simpler" from "legaler", or "older" from "former". */
const GRADABLE = wordSet(`
  angry big black bland bleak blunt bold brave brief bright broad busy calm cheap chilly clean clear clever close cloudy
  coarse cold cool costly cozy crazy crisp cruel cute dark deadly dear deep dense dim dirty dry dull dumb early easy
  empty faint fair fancy fast fat few fierce fine firm fit flat fond free fresh friendly full funny gentle glad gloomy
  grand grave great green grim handy happy hard harsh healthy heavy high holy hot huge humble hungry keen kind large
  late lazy lean lengthy light likely lively lonely long loose loud lovely low lucky mad mean messy mighty mild narrow
  nasty near neat new nice noble noisy odd old pale plain polite poor pretty pricey proud pure quick quiet rare red rich
  ripe risky rough rude sad safe scarce scary severe shallow sharp short shy sick silly simple slight slim slow small
  smart smooth soft soon sore spicy stark steady steep stiff strange strict strong stupid subtle sunny sure sweet swift
  tall tasty thick thin tidy tight tiny tough tricky true ugly vague vast warm weak wealthy weird wet white wide wild
  wise worthy young`);

const IRREGULAR = ["good better best", "bad worse worst", "far farther farthest further furthest"];

function degreesOf(adjective: string): string[] {
  const stem = adjective
    .replace(/^[^aeiou]+[aeiou]([dgmnt])$/, "$&$1")
    .replace(/(?<!^sh)e?y$/, "i")
    .replace(/e$/, "");
  return [adjective, `${stem}er`, `${stem}est`];
}

const PARADIGMS = [...IRREGULAR.map((forms) => forms.split(" ")), ...Array.from(GRADABLE, degreesOf)];

export function adjectiveForms(word: string): string[] {
  return PARADIGMS.find((forms) => forms.includes(word)) ?? [];
}
