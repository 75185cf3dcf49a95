export const TENSES = ["present", "imperfect", "future", "conditional", "subjunctive", "past"] as const;
export type Tense = (typeof TENSES)[number];

/** A verb's forms, or the endings that a family of verbs shares. */
export interface Conjugation {
  infinitive: string;
  participle: string;
  gerund: string;
  /** Six a tense, from "je" to "ils". The simple past, which is all but unused otherwise, has only third persons. */
  finite: Record<Tense, (string | null)[]>;
}

// Infinitive, participle, the present for je, il, nous and ils, the future's stem, and the simple past for il.
// A row serves every verb that ends so: "enir" is venir, tenir, devenir and obtenir.
const PRINCIPAL_PARTS = `
  être été suis est sommes sont ser fut
  avoir eu ai a avons ont aur eut
  aller allé vais va allons vont ir alla
  faire fait fais fait faisons font fer fit
  pouvoir pu peux peut pouvons peuvent pourr put
  vouloir voulu veux veut voulons veulent voudr voulut
  devoir dû dois doit devons doivent devr dut
  savoir su sais sait savons savent saur sut
  valoir valu vaux vaut valons valent vaudr valut
  voir vu vois voit voyons voient verr vit
  prévoir prévu prévois prévoit prévoyons prévoient prévoir prévit
  cevoir çu çois çoit cevons çoivent cevr çut
  envoyer envoyé envoie envoie envoyons envoient enverr envoya
  enir enu iens ient enons iennent iendr int
  tir ti s t tons tent tir tit
  dormir dormi dors dort dormons dorment dormir dormit
  servir servi sers sert servons servent servir servit
  courir couru cours court courons courent courr courut
  mourir mort meurs meurt mourons meurent mourr mourut
  quérir quis quiers quiert quérons quièrent querr quit
  vrir vert vre vre vrons vrent vrir vrit
  ffrir ffert ffre ffre ffrons ffrent ffrir ffrit
  cueillir cueilli cueille cueille cueillons cueillent cueiller cueillit
  fuir fui fuis fuit fuyons fuient fuir fuit
  ir i is it issons issent ir it
  prendre pris prends prend prenons prennent prendr prit
  indre int ins int ignons ignent indr ignit
  dre du ds d dons dent dr dit
  mettre mis mets met mettons mettent mettr mit
  battre battu bats bat battons battent battr battit
  rompre rompu romps rompt rompons rompent rompr rompit
  vaincre vaincu vaincs vainc vainquons vainquent vaincr vainquit
  naître né nais naît naissons naissent naîtr naquit
  aître u ais aît aissons aissent aîtr ut
  plaire plu plais plaît plaisons plaisent plair plut
  dire dit dis dit disons disent dir dit
  erdire erdit erdis erdit erdisons erdisent erdir erdit
  edire edit edis edit edisons edisent edir edit
  édire édit édis édit édisons édisent édir édit
  lire lu lis lit lisons lisent lir lut
  crire crit cris crit crivons crivent crir crivit
  rire ri ris rit rions rient rir rit
  uire uit uis uit uisons uisent uir uisit
  nuire nui nuis nuit nuisons nuisent nuir nuisit
  résoudre résolu résous résout résolvons résolvent résoudr résolut
  suffire suffi suffis suffit suffisons suffisent suffir suffit
  boire bu bois boit buvons boivent boir but
  croire cru crois croit croyons croient croir crut
  clure clu clus clut cluons cluent clur clut
  suivre suivi suis suit suivons suivent suivr suivit
  vivre vécu vis vit vivons vivent vivr vécut
  er é e e ons ent er a
  cer cé ce ce çons cent cer ça
  ger gé ge ge geons gent ger gea
  yer yé ie ie yons ient ier ya
  eler elé elle elle elons ellent eller ela
  eter eté ette ette etons ettent etter eta
  écer écé èce èce éçons ècent écer éça
  éger égé ège ège égeons ègent éger égea`;

/** Verbs such as "lever" and "céder" take a grave accent before a silent ending. */
const ACCENTED = "el em en es et ev ébr éch éd égl égn égr égu él ém én ér és ét étr".split(" ").map((weak) => {
  const strong = `è${weak.slice(1)}`;
  const future = weak.startsWith("e") ? strong : weak;
  return `${weak}er ${weak}é ${strong}e ${strong}e ${weak}ons ${strong}ent ${future}er ${weak}a`;
});

/** What the principal parts do not predict. */
const EXCEPTIONS = new Map<string, Partial<Record<Tense | "stem" | "gerund", string>>>([
  ["être", { present: "suis es est sommes êtes sont", subjunctive: "sois sois soit soyons soyez soient", stem: "ét" }],
  ["avoir", { present: "ai as a avons avez ont", subjunctive: "aie aies ait ayons ayez aient", gerund: "ayant" }],
  ["aller", { present: "vais vas va allons allez vont", subjunctive: "aille ailles aille allions alliez aillent" }],
  [
    "faire",
    { present: "fais fais fait faisons faites font", subjunctive: "fasse fasses fasse fassions fassiez fassent" },
  ],
  ["dire", { present: "dis dis dit disons dites disent" }],
  ["pouvoir", { subjunctive: "puisse puisses puisse puissions puissiez puissent" }],
  ["vouloir", { subjunctive: "veuille veuilles veuille voulions vouliez veuillent" }],
  ["savoir", { subjunctive: "sache saches sache sachions sachiez sachent", gerund: "sachant" }],
  ["valoir", { subjunctive: "vaille vailles vaille valions valiez vaillent" }],
]);

/** A stem loses its cedilla, or the e after its g, before e and i. */
function join(stem: string, ending: string): string {
  return (/^[eèi]/.test(ending) ? stem.replace(/ç$/, "c").replace(/ge$/, "g") : stem) + ending;
}

function familyOf(row: string): Conjugation {
  const [infinitive, participle, je, il, nous, ils, future, past] = row.trim().split(" ");
  const exceptions = EXCEPTIONS.get(infinitive) ?? {};
  const [weak, strong] = [exceptions.stem ?? nous.slice(0, -"ons".length), ils.slice(0, -"ent".length)];
  const withEndings = (stem: string, endings: string): string[] => endings.split(" ").map((end) => join(stem, end));
  return {
    infinitive,
    participle,
    gerund: exceptions.gerund ?? `${weak}ant`,
    finite: {
      present: exceptions.present?.split(" ") ?? [je, je.replace(/e$/, "es"), il, nous, join(weak, "ez"), ils],
      imperfect: withEndings(weak, "ais ais ait ions iez aient"),
      future: withEndings(future, "ai as a ons ez ont"),
      conditional: withEndings(future, "ais ais ait ions iez aient"),
      subjunctive: exceptions.subjunctive?.split(" ") ?? [
        ...withEndings(strong, "e es e"),
        ...withEndings(weak, "ions iez"),
        ils,
      ],
      past: [null, null, past, null, null, join(past.slice(0, -1), past.endsWith("a") ? "èrent" : "rent")],
    },
  };
}

/** The longest ending comes first, since it is the most particular. */
export const FAMILIES: readonly Conjugation[] = [...PRINCIPAL_PARTS.trim().split("\n"), ...ACCENTED]
  .map(familyOf)
  .sort((a, b) => b.infinitive.length - a.infinitive.length);
