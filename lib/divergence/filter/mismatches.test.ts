import { expect, test } from "vitest";
import { negationDiffers, numbersDiffer } from "./mismatches.ts";

test.each([
  ["It was rebuilt in 1952.", "Il a été reconstruit en 1987.", true],
  ["Take two tablets.", "Prenez trois comprimés.", true],
  ["It cost 70,931 euros.", "Il a coûté 70 831 euros.", true],
  ["Thousands came.", "Des millions sont venus.", true],
  ["It cost 3 million.", "Il a coûté 3 milliards.", true],
  ["Take 2.5 mg.", "Prenez 2,5 g.", true],
  ["Take 2.5 mg in 5 ml.", "Prenez 2,5 mg dans 5 ml.", false],
  ["It cost 3 billion.", "Il a coûté 3 milliards.", false],
  ["It cost 70,931 euros, or 2.5 per cent.", "Il a coûté 70\u00a0931 euros, soit 2,5 %.", false],
  ["He asked for 40 thousand men.", "Il demandait 40 000 hommes.", false],
  ["Take two tablets.", "Prenez 2 comprimés.", false],
  ["We drove 50 miles.", "Nous avons roulé 80 km.", false],
  ["It opens at 3pm.", "Il ouvre à 15 h.", false],
  ["She lived there for 12 months.", "Elle y a vécu un an.", false],
])("the numbers of %s / %s differ: %s", (english, french, differ) => {
  expect(numbersDiffer(english, french)).toBe(differ);
});

test.each([
  ["He is not guilty.", "Il est coupable.", true],
  ["He isn’t here.", "Il est ici.", true],
  ["The drug works.", "Le médicament n’agit pas.", true],
  ["The patient has no fever.", "Le patient a de la fièvre.", true],
  ["The patient has no fever.", "Le patient n’a pas de fièvre.", false],
  ["Page not found", "Page introuvable", false],
  ["Don't forget your keys.", "Pense à tes clés.", false],
  ["Remember to lock the door.", "N'oublie pas de fermer la porte.", false],
  ["He is not far from here.", "Il est tout près d'ici.", false],
  ["He is not guilty.", "Il n’est pas coupable.", false],
  ["It is not possible.", "C’est impossible.", false],
  ["She was unable to come.", "Elle n’a pas pu venir.", false],
  ["I have only one.", "Je n’en ai qu’un.", false],
  ["Nice, isn't it?", "Joli, hein ?", false],
])("the negation of %s / %s differs: %s", (english, french, differs) => {
  expect(negationDiffers(english, french)).toBe(differs);
});
