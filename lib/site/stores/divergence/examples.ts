export interface PairExample {
  name: string;
  source: string;
  target: string;
}

/** The first opens the page. */
export const PAIR_EXAMPLES: PairExample[] = [
  {
    name: "The French says more",
    source: "The old bridge was rebuilt in 1952.",
    target: "Le vieux pont, détruit pendant la guerre, a été reconstruit en 1952.",
  },
  {
    name: "A faithful translation",
    source: "The farmers sell their apples at the market every Saturday morning.",
    target: "Les fermiers vendent leurs pommes au marché tous les samedis matin.",
  },
  {
    name: "The English says more",
    source: "She studied medicine in Lyon and later opened a small clinic near the coast.",
    target: "Elle a étudié la médecine à Lyon.",
  },
  {
    name: "One word too general",
    source: "The children found an animal under the kitchen table.",
    target: "Les enfants ont trouvé un hérisson sous la table de la cuisine.",
  },
  {
    name: "Another ending",
    source: "The museum is closed on Mondays because of a lack of staff.",
    target: "Le musée est fermé le lundi pendant les vacances d’hiver.",
  },
  {
    name: "An idiom, rightly translated",
    source: "It was raining cats and dogs when we left the station.",
    target: "Il pleuvait des cordes quand nous avons quitté la gare.",
  },
  {
    name: "The same subject, but no translation",
    source: "The river freezes over in most winters.",
    target: "La rivière prend sa source dans les montagnes du nord.",
  },
];
