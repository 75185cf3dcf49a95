import { tagged, type Templates } from "../templates.ts";

const alternatives = (text: string): string[] => text.split("|").map((part) => part.trim());

/**
 * Short, plain sentences, of which a treebank of web text has few. The dictionary supplies the open classes: noun,
 * nouns, name, adjective, manner, and the verb forms base, third, past, participle and gerund.
 */
export const TEMPLATES: Templates = {
  sentence: alternatives(`
    clause stop | clause stop | clause stop | clause stop | clause stop | clause stop | clause stop | clause stop |
    clause stop | clause stop | clause stop | clause stop | opener clause stop | clause link clause stop |
    when clause ,/PUNCT clause stop | question ?/PUNCT | question ?/PUNCT | order stop`),
  stop: tagged("PUNCT", ". . . . . . . . . !"),
  clause: alternatives("one doesIt | one doesIt | one doesIt | many doIt | many doIt"),
  opener: alternatives("time | time ,/PUNCT | place ,/PUNCT | place | sometimes/ADV | then/ADV | now/ADV"),
  link: alternatives("and/CCONJ | but/CCONJ | ,/PUNCT and/CCONJ | ,/PUNCT but/CCONJ | when"),
  when: alternatives("if/SCONJ | because/SCONJ | while/SCONJ | when/ADV | after/SCONJ | before/SCONJ"),
  question: alternatives(`
    wh? does/AUX one base rest | wh? do/AUX many base rest | wh? did/AUX subject base rest | wh? modal subject base rest |
    what/PRON does/AUX one base | what/PRON did/AUX subject base | what/PRON do/AUX many base | who/PRON third rest |
    who/PRON past rest | is/AUX one state | are/AUX many state | has/AUX one participle rest | which/DET noun third rest |
    where/ADV is/AUX aNoun | where/ADV are/AUX someNouns | how/ADV many/ADJ nouns base rest`),
  wh: tagged("ADV", "why when where how"),
  order: alternatives(`
    base object extra? | base object extra? | base object | base place | please/INTJ base rest | don't/AUX base rest |
    base particle object | never/ADV base rest | let's/VERB base rest | base adverb`),

  subject: alternatives("one | many"),
  one: alternatives(`
    aNoun | aNoun | aNoun | aNoun | aNoun | aNoun | aNoun | aNoun | name | name | he | noun | aNoun place |
    aNoun of/ADP thing | aNoun who thirdPhrase`),
  many: alternatives(`
    someNouns | someNouns | someNouns | someNouns | someNouns | someNouns | someNouns | they | someNouns place |
    someNouns of/ADP thing | someNouns who basePhrase | name and/CCONJ name | aNoun and/CCONJ aNoun`),
  he: tagged("PRON", "he she it he she everyone nobody someone this that"),
  they: tagged("PRON", "I you we they"),
  who: tagged("PRON", "who that that which"),
  aNoun: alternatives(
    "a noun | a noun | a noun | a noun | a noun | a noun | a adjective noun | a adjective noun | a noun noun",
  ),
  someNouns: alternatives(`
    some nouns | some nouns | some nouns | some nouns | some nouns | nouns | nouns | some adjective nouns |
    adjective nouns | some noun nouns`),
  a: [...tagged("DET", "the the the the the the the the a a a this that every each some"), "my", "my", "my", "my"],
  some: [
    ...tagged("DET", "the the the the the the the the these those some all no"),
    ...alternatives("my | my | my | many/ADJ | most/ADJ | count | a/DET lot/NOUN of/ADP | all/DET the/DET"),
  ],
  my: [...tagged("PRON", "my my your his her her our their its"), "owner"],
  count: tagged("NUM", "two three four five six seven ten twenty"),

  doesIt: alternatives(`
    thirdPhrase | thirdPhrase | thirdPhrase | thirdPhrase | often third rest | past rest | past rest | is state |
    has participle rest | does base rest | modal base rest | third rest and/CCONJ third rest | third rest`),
  doIt: alternatives(`
    basePhrase | basePhrase | basePhrase | basePhrase | often base rest | past rest | past rest | are state |
    have participle rest | do base rest | modal base rest | base rest and/CCONJ base rest | base rest`),
  thirdPhrase: [
    ...Array<string>(8).fill("third rest"),
    ...alternatives("past rest | is state | does base rest | has participle rest | has/VERB thing | seems adjective"),
  ],
  basePhrase: [
    ...Array<string>(8).fill("base rest"),
    ...alternatives("past rest | are state | do base rest | have participle rest | have/VERB thing | seem adjective"),
  ],
  seems: tagged("VERB", "looks seems sounds feels smells tastes stays gets turns grows looked felt"),
  seem: tagged("VERB", "look seem sound feel smell taste stay get turn grow looked felt"),
  is: tagged("AUX", "is is was was isn't wasn't"),
  are: tagged("AUX", "are are were were aren't weren't"),
  has: tagged("AUX", "has has had hasn't hadn't"),
  have: tagged("AUX", "have have had haven't hadn't"),
  does: alternatives("doesn't/AUX | didn't/AUX | does/AUX not/PART | did/AUX not/PART | does/AUX"),
  do: alternatives("don't/AUX | didn't/AUX | do/AUX not/PART | did/AUX not/PART | do/AUX"),
  modal: tagged("AUX", "will will can can could should must might may would can't won't"),
  often: tagged("ADV", "often always never usually sometimes still also rarely really just"),
  state: alternatives("adjective | adjective | very/ADV adjective | thing | place | gerund rest | gerund rest"),

  rest: alternatives(`
    | | | object | object | object | object | object extra | place | place | place | adverb | adverb | time |
    particle | particle thing | to/PART base object? | adverb place`),
  object: alternatives("thing | thing | thing | thing | thing | him"),
  him: tagged("PRON", "me you him her it us them something everything himself herself themselves"),
  thing: alternatives("aNoun | aNoun | aNoun | aNoun | someNouns | someNouns | someNouns | noun | name"),
  extra: alternatives("place | place | time | adverb"),
  place: ["preposition thing"],
  preposition: tagged(
    "ADP",
    `
    in in in on on on at at to to with with for for from from by about into over under near behind across through
    around after during without like`,
  ),
  particle: tagged("ADP", "up down out off"),
  adverb: [
    ...tagged("ADV", "here there now again well fast hard early late soon outside away home together back too often"),
    ...Array<string>(12).fill("manner"),
    ...alternatives("a/DET lot/NOUN | very/ADV manner | too/ADV much/ADV"),
  ],
  time: alternatives(`
    today/NOUN | yesterday/NOUN | tomorrow/NOUN | every/DET period | every/DET period | last/ADJ period | all/DET period |
    this/DET period | next/ADJ period | at/ADP count`),
  period: tagged("NOUN", "day night week year morning evening month summer"),
};
