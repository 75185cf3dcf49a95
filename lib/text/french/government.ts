// Words that call for one preposition, and make no sense without it.
import type { Sentence } from "../sentence.ts";
import { wordSet } from "../spelling.ts";
import { hasTag, skip, wordAt } from "./context.ts";
import { infinitiveAt } from "./verb-phrase.ts";

const PHRASE_WITH_DE =
  /(^| )(afin|lors|auprès|à cause|à partir|à propos|à l' égard|à l' issue|au sein|au lieu|au cours|au bout|au sujet|en raison|en dépit|en train|en vertu|en faveur|le long)$/;
const PHRASE_WITH_A = /(^| )(quant|grâce|par rapport|contrairement|conformément)$/;

const VERBS_WITH_DE = wordSet("bénéficier découler dépendre disposer emparer provenir résulter");
const VERBS_WITH_A = wordSet("accéder appartenir équivaloir nuire parvenir recourir remédier ressembler succéder");

/** Before an infinitive, they take "de" and not "à", or the reverse. */
const DE_BEFORE_INFINITIVE = wordSet(`
  accepter accuser arrêter cesser choisir conseiller craindre empêcher envisager essayer éviter interdire menacer mériter
  oublier permettre prévoir promettre proposer regretter risquer tenter`);
const A_BEFORE_INFINITIVE = wordSet(`
  aider apprendre arriver chercher consister contribuer encourager hésiter inciter inviter parvenir renoncer réussir
  tarder tendre viser`);

function phraseBefore(sentence: Sentence, word: number): string {
  return [3, 2, 1].map((back) => wordAt(sentence, word - back)).join(" ");
}

/** The infinitive of the verb before this word and any adverbs, or the empty string. */
export function verbBefore(sentence: Sentence, word: number): string {
  return infinitiveAt(
    sentence,
    skip(sentence, word - 1, -1, (index) => hasTag(sentence, index, "ADV")),
  );
}

export function needsDe(sentence: Sentence, word: number): boolean {
  const isImpersonal = /(^| )s' agi(t|ssait|ra|rait)( pas)?$/.test(phraseBefore(sentence, word));
  return (
    isImpersonal || PHRASE_WITH_DE.test(phraseBefore(sentence, word)) || VERBS_WITH_DE.has(verbBefore(sentence, word))
  );
}

export function needsA(sentence: Sentence, word: number): boolean {
  return PHRASE_WITH_A.test(phraseBefore(sentence, word)) || VERBS_WITH_A.has(verbBefore(sentence, word));
}

/** The one of "à" and "de" that the verb before this word puts before an infinitive, if we know it. */
export function linkToInfinitive(sentence: Sentence, word: number): "à" | "de" | null {
  const verb = verbBefore(sentence, word);
  if (DE_BEFORE_INFINITIVE.has(verb)) return "de";
  return A_BEFORE_INFINITIVE.has(verb) ? "à" : null;
}
