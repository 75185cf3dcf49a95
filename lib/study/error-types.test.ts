import { beforeAll, describe, expect, it } from "vitest";
import { mapValues, mean } from "../base/arrays.ts";
import { openAnalyzer } from "../face/node/open.ts";
import { ERROR_TYPES, PAPER_TYPES } from "../noise/error-types.ts";
import { ordinarySentences } from "../text/ordinary-sentences.ts";

let analyzer;
let sentences;
beforeAll(async () => {
  analyzer = await openAnalyzer();
  sentences = (await ordinarySentences("en")).slice(0, 8);
});

async function studied(corpus, request) {
  const rows = [];
  const study = await analyzer.study(corpus, request, { onRows: (some) => void rows.push(...some) });
  return { ...study, rows };
}

describe("injected errors", () => {
  let all;
  beforeAll(async () => {
    all = await studied(sentences, { errors: ERROR_TYPES, damage: true });
  });

  it("are the paper's three unless others are named, and the same whichever are", async () => {
    const { results, settings } = await studied(sentences);
    expect([Object.keys(results), settings.errors]).toEqual([PAPER_TYPES, null]);
    expect(Object.keys(all.results)).toEqual(ERROR_TYPES);
    expect(results.prep.standardised).toEqual(all.results.prep.standardised);
  });

  it.each(ERROR_TYPES)("of type %s have a control and a probe, and the numbers of their own analysis", async (type) => {
    const row = all.rows.find((one) => one.type === type && one.controlText);
    const { errors, calibratedProbes } = await analyzer.analyze(row);
    expect(errors).toMatchObject([{ type, kind: row.kind, word: row.word, mayBeGrammatical: !row.sure }]);
    expect(row.standardised.distance).toEqual(errors[0].standardised.distance);
    expect(row.calibrated).toEqual(calibratedProbes[type].map((words) => words[errors[0].probedWord]));
    expect(row.damage.error).toBeCloseTo((await analyzer.trace(row, { maps: [] })).damage, 3);
    // A word that is not replaced has no gap to close, and nor has its control.
    expect([row.standardised.distance[0] < 1e-6, row.standardised.control[0] < 1e-6]).toEqual(
      Array(2).fill(row.kind !== "replaced"),
    );
    expect(all.results[type].outcomes.all.paired.beyond.value === null).toBe(row.kind !== "replaced");
  });

  it("are reported apart as sure and possible", () => {
    for (const [name, sure] of [
      ["sure", true],
      ["possible", false],
    ]) {
      const rows = all.rows.filter((row) => row.type === "nounnum" && row.sure === sure);
      const { n, distance, damage, flagged } = all.results.nounnum.outcomes[name];
      expect(n).toBe(rows.length);
      expect(distance.meanWord[6]).toBeCloseTo(mean(rows.map((row) => row.standardised.distance[6])), 4);
      expect(damage.mean.value).toBeCloseTo(mean(rows.map((row) => row.damage.error)), 4);
      expect(flagged.share[6]).toBeCloseTo(mean(rows.map((row) => Number(row.calibrated[6] > 0.5))), 4);
    }
  });

  it("are all sure on request, which a search cannot promise", async () => {
    const { rows, results, settings } = await studied(sentences, { sure: true });
    expect([rows.every(({ sure }) => sure), results.article.outcomes.possible, settings.sure]).toEqual([
      true,
      null,
      true,
    ]);
    expect(results.article.n).toBeGreaterThan(all.results.article.outcomes.sure?.n ?? 0);
    await expect(studied(sentences, { sure: true, errors: ["morpheus"] })).rejects.toThrow(/MORPHEUS searches/);
  });
});

describe("a corpus's own types", () => {
  const pairs = [
    { clean: "The train stops here.", noisy: "The train stop here.", type: "SVA" },
    { clean: "They are late.", noisy: "They is late.", type: "SVA" },
    { clean: "She always drinks tea.", noisy: "She drinks always tea.", type: "Adverbs" },
    { clean: "He saw her.", noisy: "He saw she.", type: "Case" },
    { clean: "He has a dog.", noisy: "He has dog.", type: "constructor" },
  ];

  it("choose its errors, however their name is typed", async () => {
    const { results, settings } = await studied(pairs, { errors: ["sva", "adverbs"] });
    expect(settings.errors).toEqual(["Adverbs", "SVA"]);
    expect(Object.entries(results).map(([name, { n, kind }]) => [name, n, kind])).toEqual([
      ["agreement", 2, "replaced"],
      ["order", 1, "moved"],
      ["SVA", 2, "replaced"],
      ["Adverbs (moved)", 1, "moved"],
    ]);
    expect(results.SVA.outcomes.all.flagged).toEqual(results.agreement.outcomes.all.flagged);
  });

  it("are one type in any letter case, may hold a comma, and may be called as ours are", async () => {
    const sizes = async (extra, errors) =>
      mapValues((await studied([...pairs, ...extra], { errors })).results, ({ n }) => n);
    expect(await sizes([{ ...pairs[0], type: "sva" }], ["sva"])).toEqual({ agreement: 3, SVA: 3 });
    expect(await sizes([{ ...pairs[3], type: "Case, object" }], ["Case", "object"])).toEqual({
      other: 1,
      "Case, object": 1,
    });
    expect(await sizes([{ ...pairs[4], type: "Article" }], ["Article"])).toEqual({
      missing: 1,
      "article (missing)": 1,
    });
  });

  it.each([
    [pairs, "Tense", /no error type “Tense”\. Its own are: SVA, Adverbs, Case/],
    [["The train stops here."], "SVA", /It names none of its own\. Errata's are: article/],
    [pairs, "constructor", /cannot be called/],
    [[...pairs, { ...pairs[0], type: "S.V.A." }], "s-v-a", /several ways\. Name one of: SVA, S\.V\.A\./],
  ])("are checked before any work (%#)", async (corpus, name, message) => {
    await expect(studied(corpus, { errors: [name] })).rejects.toThrow(message);
  });

  it("get probes of their own, which a study and an analysis then use", async () => {
    const verbs = "saw heard met called helped paid thanked found knew asked told followed".split(" ");
    const subjects = ["We", "They", "Anna", "The teacher", "My brother", "Nobody", "The police", "You"];
    const pronouns = [
      ["her", "she"],
      ["him", "he"],
      ["them", "they"],
      ["us", "we"],
    ];
    const corpus = subjects.flatMap((subject) =>
      verbs.flatMap((verb) =>
        pronouns.map((forms) => {
          const [clean, noisy] = forms.map((pronoun) => `${subject} ${verb} ${pronoun} yesterday.`);
          return { clean, noisy, type: "Case" };
        }),
      ),
    );
    const own = await openAnalyzer({ probes: false });
    const { probes } = await own.trainProbes(corpus, { errors: ["case"], epochs: 2 });
    expect(Object.keys(probes)).toEqual(["Case"]);
    const { errors, calibratedProbes } = await own.analyze({
      clean: "Tom visited them today.",
      noisy: "Tom visited they today.",
    });
    expect(errors[0].noticed.Case).toBeGreaterThan(0);
    // Only pronouns were ever wrong, so no other word is judged.
    expect(calibratedProbes.Case.flatMap((words) => words.toSpliced(2, 1))).toEqual(Array(28).fill(0));
    const { results } = await own.study(corpus.slice(0, 8));
    expect(results.Case.calibrated.recall.at(-1)).toBeGreaterThan(0.5);
    expect(results.other.calibrated).toBeUndefined();
    await own.release();
  }, 120_000);
});
