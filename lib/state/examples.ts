export interface Example {
  name: string;
  clean: string;
  noisy: string;
}

/** By source language. The first of each opens the page. */
export const EXAMPLES: Record<string, Example[]> = {
  en: [
    { name: "The wrong article", clean: "She ate an apple in the garden.", noisy: "She ate a apple in the garden." },
    {
      name: "A lost plural",
      clean: "The children are playing with two dogs.",
      noisy: "The children are playing with two dog.",
    },
    {
      name: "The wrong preposition",
      clean: "We are interested in the results of the vote.",
      noisy: "We are interested on the results of the vote.",
    },
    {
      name: "Two errors",
      clean: "He waited for an hour at the station.",
      noisy: "He waited to a hour at the station.",
    },
    { name: "A missing word", clean: "She is the best doctor in town.", noisy: "She is best doctor in town." },
  ],
  fr: [
    {
      name: "The wrong article",
      clean: "Elle a mangé une pomme dans le jardin.",
      noisy: "Elle a mangé un pomme dans le jardin.",
    },
    {
      name: "A lost plural",
      clean: "Les enfants jouent avec deux chiens.",
      noisy: "Les enfants jouent avec deux chien.",
    },
    { name: "The wrong preposition", clean: "Tout dépend de la météo.", noisy: "Tout dépend sur la météo." },
  ],
};
