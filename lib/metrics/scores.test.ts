import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { sentenceBleu } from "./bleu.ts";
import { sentenceChrf } from "./chrf.ts";
import { corpusScores, type Scores, sentenceScores, sentenceStatistics, SIGNATURES, sumStatistics } from "./scores.ts";
import { tokenize13a } from "./tokenize-13a.ts";

const read = (name: string) => readFileSync(`fixtures/metrics/${name}`, "utf8");
const [hypotheses, references] = ["hypotheses.txt", "references.txt"].map((name) =>
  read(name).split("\n").slice(0, -1),
);
const sacrebleu = JSON.parse(read("sacrebleu.json"));
const statistics = hypotheses.map((hypothesis, line) => sentenceStatistics(hypothesis, references[line]));
const near = ({ bleu, chrf }: Scores) => ({ bleu: expect.closeTo(bleu, 8), chrf: expect.closeTo(chrf, 8) });
const text = fc.array(fc.constantFrom(..."ab1 .,-é🐈"), { maxLength: 30 }).map((signs) => signs.join(""));

it("gives sacreBLEU's corpus scores and signatures", () => {
  expect(corpusScores(sumStatistics(statistics))).toEqual(near(sacrebleu));
  expect(SIGNATURES).toEqual(sacrebleu.signatures);
});

it("gives sacreBLEU's sentence scores, from statistics or from text", () => {
  const expected = sacrebleu.sentences.map(near);
  expect(statistics.map(sentenceScores)).toEqual(expected);
  const fromText = hypotheses.map((hypothesis, line) => ({
    bleu: sentenceBleu(hypothesis, references[line]),
    chrf: sentenceChrf(hypothesis, references[line]),
  }));
  expect(fromText).toEqual(expected);
});

it("scores a corpus with no 4-gram 0, and the same sentence 100", () => {
  const short = sentenceStatistics("Guten Morgen", "Guten Morgen");
  expect([corpusScores(short).bleu, sentenceScores(short).bleu]).toEqual([0, 100]);
});

it("splits at Python's spaces, not JavaScript's", () => {
  expect(tokenize13a("a\u0085b\u001fc\ufeff")).toEqual(["a", "b", "c\ufeff"]);
});

it("sums to the same statistics however the corpus is sharded", () => {
  const property = fc.property(fc.nat(statistics.length), (cut) => {
    const shards = [statistics.slice(cut), statistics.slice(0, cut)].map(sumStatistics);
    expect(sumStatistics(shards)).toEqual(sumStatistics(statistics));
  });
  fc.assert(property, { seed: 1 });
});

it("scores from 0 to 100, and a copy 100", () => {
  const property = fc.property(text, text, (hypothesis, reference) => {
    for (const score of Object.values(sentenceScores(sentenceStatistics(hypothesis, reference)))) {
      expect(score).toBeGreaterThanOrEqual(0);
      expect(score).toBeLessThanOrEqual(100);
    }
    const perfect = reference.trim() ? 100 : 0;
    expect(sentenceScores(sentenceStatistics(reference, reference))).toEqual({ bleu: perfect, chrf: perfect });
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
