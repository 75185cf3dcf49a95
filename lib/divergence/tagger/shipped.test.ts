import { beforeAll, expect, test } from "vitest";
import { firstLines } from "../../../testing/corpus.ts";
import { openPairFiles } from "../../corpus/node/open-pairs.ts";
import { flawFinder, withFlaws } from "../filter/flaws.ts";
import { findSlips } from "../filter/slips.ts";
import { reasonAt, safeThreshold, verdictOf } from "../filter/verdict.ts";
import { sidesOf } from "../judge.ts";
import { openDivergenceTagger } from "./node/open.ts";

let verdicts, safe;
beforeAll(async () => {
  const { tag, manifest } = await openDivergenceTagger();
  const judge = withFlaws(tag, await flawFinder(["en", "fr"]));
  safe = safeThreshold(manifest.tagger.calibration);
  verdicts = async (pairs) =>
    (await judge(pairs.map(([source, target]) => sidesOf({ source, target })))).map(verdictOf);
}, 300_000);

test.each([
  ["He is not guilty.", "Il n'est pas coupable.", null],
  ["The farmers sell their apples at the market.", "Les fermiers vendent leurs pommes au marché.", null],
  ["The bridge was rebuilt in 1952.", "Le pont a été reconstruit en 1952.", null],
  ["Emmanuel Macron visited Berlin.", "Emmanuel Macron s'est rendu à Berlin.", null],
  ["Angela Merkel met Olaf Scholz in Munich.", "Angela Merkel a rencontré Olaf Scholz à Munich.", null],
  ["Angela Merkel met Olaf Scholz in Munich.", "Angela Merkel hat Olaf Scholz in München getroffen.", "language"],
  ["He is not guilty.", "Il est coupable.", "negation"],
  ["The drug is safe for children.", "Le médicament n'est pas sans danger pour les enfants.", "negation"],
  ["The bridge was rebuilt in 1952.", "Le pont a été reconstruit en 1987.", "number"],
  [
    "She plays the violin.",
    "Elle joue du violon tous les soirs avec son frère dans un vieux café du port.",
    "divergent",
  ],
  ["The river freezes in most winters.", "Mon frère a acheté une voiture rouge.", "unrelated"],
  ["The train left at noon.", "The train left at noon.", "copy"],
  ["The train left at noon.", "Der Zug fuhr am Mittag ab.", "language"],
])("the default filter, on %s / %s, says %s", async (source, target, reason) => {
  const [verdict] = await verdicts([[source, target]]);
  expect(reasonAt(verdict, safe)).toBe(reason);
});

const withData = test.skipIf(!process.env.ERRATA_DATA);

withData("finds where TICO-19 slips, and spares the lines around it", async () => {
  const [english, french] = await Promise.all(["tico19", "tico19-fr"].map((name) => firstLines(name, 840)));
  const first = 756;
  const found = await verdicts(english.map((source, index) => [source, french[index]]).slice(first - 1));
  const rows = found.map((verdict, index) => ({ ...verdict, line: first + index }));
  const [[start, end], ...others] = findSlips(rows, safe);
  expect([Math.abs(start - 786) <= 2, Math.abs(end - 810) <= 2, others]).toEqual([true, true, []]);
  const around = rows.filter(({ line }) => line < 786 || line > 810);
  expect(around.filter((row) => reasonAt(row, safe)).length).toBeLessThanOrEqual(0.1 * around.length);
});

withData("leaves those lines out where the French is a reference, and gives them to a filter", async () => {
  const readingOf = async (options) => (await openPairFiles("tico19", "tico19-fr", undefined, options)).reading;
  expect(await readingOf({})).toMatchObject({ read: 1801, skipped: 299, firstSkipped: { line: 425 } });
  expect(await readingOf({ unchecked: true })).toMatchObject({ read: 2100, skipped: 0 });
});

withData("sees a copy or another language in 99% of NTREX, and in under 2% of its French", async () => {
  const flawOf = await flawFinder(["en", "fr"]);
  const [english, french, german] = await Promise.all(["", "-fr", "-de"].map((end) => firstLines(`ntrex${end}`, 1997)));
  const share = (targets) =>
    english.filter((source, i) => flawOf(sidesOf({ source, target: targets[i] }))).length / 1997;
  expect(Math.min(share(english), share(german))).toBeGreaterThanOrEqual(0.99);
  expect(share(french)).toBeLessThan(0.02);
});
