import { readFileSync } from "node:fs";
import { beforeAll, expect, it } from "vitest";
import { openAnalyzer } from "../../lib/face/node/open.ts";
import { ModelFolder } from "../../lib/model/node/model-folder.ts";
import { attentionFigure } from "../../lib/sentence/figures/sentence-heads.ts";
import { distanceFigure, probeFigure } from "../../lib/sentence/figures/sentence.ts";
import { closedShare } from "../../lib/sentence/measures/controls.ts";
import { fittingProbe, robustnessHeadsOf } from "../../lib/sentence/readings.ts";
import { showAnalysis } from "../../lib/sentence/shown.ts";
import { readCorpusLink } from "../../lib/site/links/corpus-link.ts";
import { LINK_VERSION } from "../../lib/site/links/link-format.ts";
import { readSentenceLink, writeSentenceLink } from "../../lib/site/links/sentence-link.ts";
import { studyDistanceFigure, studyProbeFigure, usualMeasures } from "../../lib/study/figures/curves.ts";
import { studyAttentionFigure } from "../../lib/study/figures/maps.ts";
import { showStudy } from "../../lib/study/shown.ts";
import { parseStudy } from "../../lib/study/study-file.ts";
import { spreadReading } from "../../lib/tracing/readings/damage.ts";
import { EXHIBITS } from "./exhibits.ts";

const shipped = parseStudy(JSON.parse(readFileSync("public/studies/t5-small/en-de.default.json", "utf8")));

let analyzer;
beforeAll(async () => {
  analyzer = await openAnalyzer();
});

/** No test downloads a model but the default one. */
const lacksModelOf = (name) => !new ModelFolder().precisions(EXHIBITS[name].view.model).includes("int8");

/** What the page shows at a card's link. */
async function opened(name, change = {}) {
  const view = { ...readSentenceLink(writeSentenceLink(EXHIBITS[name].view)).view, ...change };
  const own = view.model ? await openAnalyzer({ model: view.model }) : analyzer;
  const analysis = showAnalysis(await own.analyze({ ...view, tags: undefined }), view.published);
  const [error] = analysis.errors;
  const type = fittingProbe(analysis, error);
  const subject = { analysis, error, unmasked: analysis.unmasked?.errors[0] };
  return {
    ...subject,
    probe: type && probeFigure(analysis, error, type).reading,
    distance: distanceFigure(subject).reading,
    attention: attentionFigure(subject, view.attention).reading,
  };
}

/** The same at its link to the corpus. */
function inCorpus(name) {
  const { view, problems } = readCorpusLink(`#v=${LINK_VERSION}&${EXHIBITS[name].corpus}`);
  expect(problems).toEqual([]);
  const study = showStudy(shipped, view.published);
  const overlay = { studies: [study], paper: [], group: view.group };
  const usual = usualMeasures(overlay);
  return {
    probe: studyProbeFigure(overlay, view.probe ?? usual.probe),
    distance: studyDistanceFigure(overlay, view.distance ?? usual.distance),
    attention: studyAttentionFigure(study, view.group, view.relative),
  };
}

it("notices a governed preposition, repairs it, and looks at the verb", async () => {
  const { probe, distance, attention } = await opened("verb");
  expect(probe).toContain("first notices “of” at layer 1");
  expect(distance).toMatch(/^Repaired/);
  expect(attention).toMatch(/^The Robustness Heads look most at verbs/);
  const corpus = inCorpus("verb");
  expect(corpus.distance.reading).toContain("Repaired");
  expect(corpus.attention.reading).toMatch(/most (at|to) (VERB|verbs)/);
});

it("repairs 'a apple' unseen", async () => {
  const { probe, distance, error } = await opened("unseen");
  expect(probe).toContain("never notices “a”");
  expect(distance).toMatch(/^Repaired/);
  expect(error.distance.at(-1)).toBeLessThan(0.1);
});

it("notices the singular only with context, and looks at the numeral after the special tokens", async () => {
  const { probe, attention } = await opened("number");
  expect(probe).toContain("first notices “student” at layer 1");
  expect(attention).toMatch(/give [5-9]\d% to special tokens. Among the words, they look most at “Three”/);
  const corpus = inCorpus("number");
  expect(corpus.attention.reading).toMatch(/give [3-9]\d% to special tokens.* at \w+ \(0\.0/);
  const [atEmbedding, atFirst] = corpus.probe.series[0].values;
  expect(atEmbedding).toBe(0);
  expect(atFirst).toBeGreaterThan(0.2);
});

it("lets a grammatical swap pass", async () => {
  const { probe, distance } = await opened("grammatical");
  expect(probe).toContain("never notices");
  expect(distance).toContain("Context alone does about as much");
});

it("notices the same swap at the embedding, as published", async () => {
  expect((await opened("cheat")).probe).toContain("first notices “a” at the embedding");
  const [probe, wordAlone] = inCorpus("cheat").probe.series.map(({ values }) => values[0]);
  expect(probe).toBeGreaterThan(0.5);
  expect(probe).toBeCloseTo(wordAlone, 1);
});

it("draws a grammatical word near and back again, but only as published", async () => {
  const control = inCorpus("control").distance.series.at(-1);
  expect(control.name).toContain("control");
  for (const curve of [(await opened("control")).error.distance, control.values]) {
    expect(closedShare(curve.slice(0, -1))).toBeGreaterThan(0.5);
    expect(curve.at(-1)).toBeGreaterThan(curve.at(-2) + 0.2);
  }
  expect(closedShare((await opened("control", { published: false })).error.distance)).toBeLessThan(0.25);
});

it("masks the Robustness Heads, and loses half of the repair", async () => {
  const { analysis, error, unmasked } = await opened("masked");
  expect(analysis.mask).toEqual(robustnessHeadsOf(unmasked));
  expect(error.distance.at(-1) / unmasked.distance.at(-1)).toBeCloseTo(2.8, 0);
  expect(closedShare(error.distance) / closedShare(unmasked.distance)).toBeCloseTo(0.5, 1);
  expect(closedShare(error.distance)).toBeGreaterThan(1 / 3);
});

it("starts a missing word's neighbour at 0", async () => {
  expect((await opened("missing")).distance).toMatch(/moves its neighbour from 0.00 to 0.[1-9]/);
});

it("leaves the translation as it was, with a rival close behind", async () => {
  const trace = await analyzer.trace(EXHIBITS.close.view, { maps: [] });
  expect(trace.translation).toBe("Viele Menschen leben hier noch immer.");
  for (const text of [trace.clean, trace.noisy]) expect((await analyzer.translate(text)).text).toBe(trace.translation);
  expect(spreadReading(trace)).toMatch(/^No change in the words, but it came close: “Völker” rises from [01]%/);
});

it("leaks from the noun to the verb", async () => {
  const { patched, damage } = await analyzer.trace(EXHIBITS.leak.view, { maps: ["words"] });
  expect(patched[0]).toEqual([damage, 0, damage, damage, damage, damage]);
  const [, noun, verb] = patched.at(-1);
  expect(verb).toBeLessThan(noun);
});

it.skipIf(lacksModelOf("late"))("expects 'a', and is surprised only by 'apple'", async () => {
  const { analysis, error, distance } = await opened("late");
  expect(distance).toMatch(/^No repair/);
  const { clean, noisy } = analysis.surprisal;
  expect([analysis.model.kind, error.expected[0].text]).toEqual(["causal", "a"]);
  expect(noisy[error.word]).toBeLessThan(clean[error.word]);
  expect([clean, noisy].map((words) => Math.round(words[error.word + 1]))).toEqual([2, 9]);
});

it.skipIf(lacksModelOf("ahead"))("repairs 'a' where it stands, in a BERT", async () => {
  const { analysis, error, distance } = await opened("ahead");
  expect(analysis.model.kind).toBe("masked");
  expect(distance).toMatch(/^Repaired/);
  expect(closedShare(error.distance)).toBeGreaterThan(3 / 4);
  expect(Number(/controls (?:by at most (\d+)%|do not fall)/.exec(distance)[1] ?? 0)).toBeLessThan(33);
});
