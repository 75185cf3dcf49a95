export interface Example {
  name: string;
  clean: string;
  noisy: string;
}

/** By source language. The first of each opens the page. */
export const EXAMPLES: Record<string, Example[]> = {
  en: [
    {
      name: "The wrong preposition",
      clean: "Everything depends on the weather.",
      noisy: "Everything depends of the weather.",
    },
    { name: "The wrong article", clean: "She ate an apple in the garden.", noisy: "She ate a apple in the garden." },
    {
      name: "A lost plural",
      clean: "The children are playing with two dogs.",
      noisy: "The children are playing with two dog.",
    },
    { name: "A verb that disagrees", clean: "My sister works in a bank.", noisy: "My sister work in a bank." },
    {
      name: "A moved word",
      clean: "She always drinks tea at breakfast.",
      noisy: "She drinks always tea at breakfast.",
    },
    {
      name: "A typo",
      clean: "We stayed at home because of the rain.",
      noisy: "We stayed at home becuase of the rain.",
    },
    {
      name: "Two errors",
      clean: "He waited for an hour at the station.",
      noisy: "He waited to a hour at the station.",
    },
    { name: "A missing word", clean: "She is the best doctor in town.", noisy: "She is best doctor in town." },
    { name: "A surplus word", clean: "They discussed the plan.", noisy: "They discussed about the plan." },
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
    { name: "A verb that disagrees", clean: "Mes voisins partent demain.", noisy: "Mes voisins part demain." },
    { name: "The wrong verb form", clean: "Nous avons acheté du pain.", noisy: "Nous avons acheter du pain." },
  ],
};
