import { wordSet } from "../spelling.ts";
import { MONTHS, WEEKDAYS } from "./words.ts";

/** They take no "a", even with an adjective. "Knowledge" is not one: "a good knowledge of Greek". */
export const MASS_NOUNS = wordSet(`
  accommodation advice applause assistance baggage chaos clothing electricity employment equipment evidence feedback
  fun funding furniture garbage guidance homework housework housing information jewellery jewelry laughter legislation
  luck luggage machinery mail money music news pollution progress publicity research rubbish scenery software stuff
  sunshine traffic transportation unemployment violence weather wildlife`);

/**
 * In the singular they need a determiner. Left out are nouns with a mass sense ("room", "cake"), titles ("president")
 * and those that often go bare ("in bed", "at school").
 */
export const COUNT_NOUNS = wordSet(`
  accident actor adult agency airline airport album allegation animal answer apartment application area argument army
  arrest article artist athlete attempt audience baby bag ball bank bedroom bicycle bike bill bird boat bomb book border
  bottle bowl box boy bridge brother building bus camera campaign candidate car card cat chair child citizen city clinic
  club coast colleague comment committee community company complaint computer concert conference corner country couple
  cousin cow crowd cup customer daughter decade decision department desk device dog door dream driver economy election
  employee engine engineer event example expert factory family fan farm farmer festival flag flight floor flower friend
  game garden gate gift girl goal group guest gun guy hat hill hole horse hotel hour house idea incident individual
  industry interview investigation island item jacket job journalist journey key kid king kitchen lady lake lawyer
  leader lesson letter library list machine magazine man map meal meeting member message minute mistake moment month
  mountain movie museum nation neighbor neighbour newspaper nurse officer official organisation organization owner page
  parent park party passenger patient pen person phone photo photograph picture pilot plan plane planet player poem
  politician problem product program programme project proposal question reason referendum region relationship report
  reporter request researcher resident response restaurant result river road role roof rule scientist sentence series
  shirt shoe shop singer sister site situation soldier son song speech stadium statement station store story street
  student suggestion supporter survey system table task teacher team teenager thing ticket tool tourist tournament
  toy train tree trip truck umbrella user vehicle victim village visit visitor voter wall website week weekend window
  woman word worker world writer year`);

/** A verb may be singular or plural after them. */
export const EITHER_NUMBER = wordSet(`
  administration agency aircraft army audience band bank board bunch cabinet class clergy club coalition commission
  committee community company council couple court crew crowd data deer department dozen duo enemy family firm fish
  force gang generation government group half handful headquarters jury kind lot lots majority management means media
  military ministry minority number offspring opposition orchestra organisation organization pair panel part party
  percent percentage plenty politics population portion press proportion public quarter range remainder rest school
  series set sheep side sort spacecraft species squad staff statistics team third total trio type union variety youth`);

export const UNMARKED_PLURALS = wordSet("people police cattle clothes goods trousers");

const TIME_NOUNS = wordSet(`
  afternoon autumn century day decade evening fall hour minute moment month morning night season second spring summer
  term time week weekend winter year`);

/** Such a noun can stand after any verb without being its object: "slept the whole day", "came this way". */
export function isAdverbialNoun(noun: string): boolean {
  const singular = noun.replace(/s$/, "");
  return (
    TIME_NOUNS.has(singular) || WEEKDAYS.has(singular) || /^(way|lot|bit|mile|today|tomorrow|yesterday)$/.test(singular)
  );
}

export function isTimeNoun(noun: string): boolean {
  return TIME_NOUNS.has(noun) || WEEKDAYS.has(noun) || MONTHS.has(noun);
}
