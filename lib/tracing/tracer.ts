import { tabulate } from "../base/arrays.ts";
import { interventionFor, partMeansFor } from "../model/ablation.ts";
import type { Framed } from "../model/encoding.ts";
import type { Intervention } from "../model/engine/intervention.ts";
import { canonicalMask, type GridShape, partsOf } from "../model/mask.ts";
import { checkHasOutput, checkTranslates } from "../model/task.ts";
import type { Translation } from "../model/translate/translation.ts";
import type { TranslateOptions, Translator } from "../model/translate/translator.ts";
import type { PlacedControl, SentenceAnalyzer } from "../sentence/analyzer.ts";
import { summarizeModel } from "../sentence/setup.ts";
import type { Sentence } from "../text/sentence.ts";
import { Comparer, type Pause } from "./comparer.ts";
import { type Aligned, alignWith } from "./counterparts.ts";
import { type Baseline, type Experiment, instead, knockOut, patching, upTo } from "./experiments.ts";
import { noiseFloor } from "./noise.ts";
import { nextWordsOutlet } from "./outlets/next-words.ts";
import type { LastStates, Outlet, Predictions } from "./outlets/outlet.ts";
import { translationOutlet } from "./outlets/translation.ts";
import { PairTracer } from "./pair-tracer.ts";
import { checkPatch, type Patch } from "./patch.ts";
import { attentionTo } from "./target-words.ts";
import {
  type PartialTrace,
  type TargetWord,
  TRACE_MAPS,
  TRACE_VERSION,
  type TraceMap,
  type TraceRequest,
} from "./trace.ts";

/** A trace so far. */
export interface TraceUpdate {
  trace: PartialTrace;
  /** About how long each map still needs. */
  seconds: Record<TraceMap, number>;
}

/** All that has been computed for one pair under one mask. */
interface Work {
  key: string;
  pair: PairTracer;
  predictions: Predictions;
  unmaskedDamage: number | null;
  targetWords: TargetWord[];
  /** By the control sentence's ids. */
  controls: Map<string, number>;
  /** Each map's cells so far, row by row. */
  cells: Partial<Record<TraceMap, number[]>>;
  /** For one run of the whole model. */
  runSeconds: number;
}

/** By row, then column. */
function experimentsOf(map: TraceMap, base: Baseline, heads: number): Experiment[][] {
  const { states, words } = base.noisy;
  if (map === "words") return states.map((_, state) => words.map((_, word) => patching(base, { state, word })));
  return tabulate(states.length - 1, (layer) =>
    partsOf(layer + 1, heads).map((part) => (map === "parts" ? patching(base, part) : knockOut(base, [part]))),
  );
}

/** Traces one pair at a time. It keeps the latest pair's results, so a trace that was stopped goes on from there. */
export class Tracer {
  private work?: Work;
  private readonly outlet: Outlet;

  /** A causal model needs no translator. */
  constructor(
    private readonly analyzer: SentenceAnalyzer,
    private readonly translator?: Translator,
  ) {
    const { manifest, predictor } = analyzer.setup.model;
    checkHasOutput(manifest);
    this.outlet = predictor ? nextWordsOutlet(predictor) : translationOutlet(translator!);
  }

  /** Yields the trace each time that it grows: the damage first, and the maps last. */
  async *trace(request: TraceRequest, maps: readonly TraceMap[], pause?: Pause): AsyncGenerator<TraceUpdate> {
    const [clean, noisy] = this.read(request);
    const work = await this.workOn(request, clean, noisy, pause);
    const { pair, cells } = work;
    const controls = this.analyzer.controlsFor(request, clean, noisy);
    const update = (): TraceUpdate => this.updateOf(work, request, clean, noisy, controls);

    const unmeasured = controls.filter(({ ids }) => !work.controls.has(String(ids)));
    if (unmeasured.length > 0) {
      if (work.controls.size === 0) yield update();
      const experiments = unmeasured.map((control) => instead(pair.baseline, alignWith(clean, control)));
      const start = performance.now();
      const [damages] = await pair.runAll([experiments]);
      work.runSeconds = Math.min(work.runSeconds, (performance.now() - start) / 1000 / (1 + experiments.length));
      unmeasured.forEach(({ ids }, index) => work.controls.set(String(ids), damages[index]));
    }
    yield update();
    if (!work.targetWords[0].alternative) {
      await this.addAlternatives(work, pause);
      yield update();
    }
    for (const map of maps) {
      const done = (cells[map] ??= []);
      const left = experimentsOf(map, pair.baseline, this.network.heads).flat().slice(done.length);
      for await (const batch of pair.inBatches(left, done.length === 0)) {
        done.push(...batch);
        yield update();
      }
    }
  }

  /** The noisy sentence's translation, with a patch from the clean one. */
  async translatePatched(request: TraceRequest, patch: Patch, options?: TranslateOptions): Promise<Translation> {
    checkTranslates(this.analyzer.setup.model.manifest);
    const [clean, noisy] = this.read(request);
    checkPatch(patch, this.network, noisy.words.length);
    // Unanchored, so that it rounds as the two sentences' own translations do.
    const { encoder } = this.analyzer.setup.model;
    const intervention = await interventionFor(this.analyzer.setup, request);
    const sequences = [clean, noisy].map(({ ids }) => ({ ...intervention, ids }));
    const [ofClean, ofNoisy] = await encoder.encode(sequences, [], { parts: true });
    const base = { clean: { ...clean, ...ofClean }, noisy: { ...noisy, ...ofNoisy }, intervention };
    const { from, make } = patching(base, patch);
    const run = make({ sequence: sequences[0], begun: upTo(ofClean, from) });
    const [{ states }] = run ? await encoder.encode([run.sequence], [run.begun]) : [ofNoisy];
    return this.translator!.translateState(states[states.length - 1], options);
  }

  private get network(): GridShape {
    return this.analyzer.setup.model.manifest.network;
  }

  private read(request: TraceRequest): [Sentence & Framed, Sentence & Aligned] {
    const clean = this.analyzer.readClean(request);
    const noisy = this.analyzer.read(request.noisy, "The noisy sentence");
    return [clean, { ...noisy, ...alignWith(clean, noisy) }];
  }

  private async workOn(
    request: TraceRequest,
    clean: Sentence & Framed,
    noisy: Sentence & Aligned,
    pause?: Pause,
  ): Promise<Work> {
    const { setup } = this.analyzer;
    const { mask } = await interventionFor(setup, { mask: request.mask });
    const key = JSON.stringify([clean.text, noisy.text, mask, request.ablation === "mean"]);
    if (this.work?.key === key) {
      this.work.pair.comparer.pause = pause;
      return this.work;
    }
    this.work = undefined;
    const predictions = await this.outlet(clean, noisy, pause);
    const comparer = new Comparer(predictions.readout, pause);
    const intervention: Intervention = {
      mask,
      means: request.ablation === "mean" ? await partMeansFor(setup) : undefined,
    };
    const unmaskedDamage = mask?.length ? (await PairTracer.begin(comparer, clean, noisy, {})).damage : null;
    const start = performance.now();
    const pair = await PairTracer.begin(comparer, clean, noisy, intervention);
    const runSeconds = (performance.now() - start) / 1000 / 2;
    const targetWords = predictions.words(pair.passes.noisy.divergence);
    return (this.work = {
      key,
      pair,
      predictions,
      unmaskedDamage,
      targetWords,
      runSeconds,
      controls: new Map(),
      cells: {},
    });
  }

  private async addAlternatives(work: Work, pause?: Pause): Promise<void> {
    const { baseline, passes } = work.pair;
    // Unanchored, so that a word changes here just if the greedy translation does.
    const sequences = [baseline.clean, baseline.noisy].map(({ ids }) => ({ ...baseline.intervention, ids }));
    const encodings = await this.analyzer.setup.model.encoder.encode(sequences, [], { pause });
    const states = encodings.map((encoding) => encoding.states.at(-1)) as LastStates;
    const alternatives = await work.predictions.alternatives(states, passes.noisy.divergence, pause);
    work.targetWords = work.targetWords.map((word, index) => ({ ...word, alternative: alternatives[index] }));
  }

  private updateOf(
    { pair, predictions, unmaskedDamage, targetWords, cells, runSeconds, ...work }: Work,
    request: TraceRequest,
    clean: Sentence & Framed,
    noisy: Sentence & Aligned,
    controls: readonly PlacedControl[],
  ): TraceUpdate {
    const { layers, heads } = this.network;
    const model = summarizeModel(this.analyzer.setup);
    const shapes = {
      words: [layers + 1, noisy.words.length],
      knockouts: [layers, heads + 1],
      parts: [layers, heads + 1],
    };
    const [patched, knockedOut, patchedParts] = TRACE_MAPS.map((map) => {
      const [done, [rows, columns]] = [cells[map], shapes[map]];
      return done ? tabulate(rows, (row) => tabulate(columns, (column) => done[row * columns + column] ?? null)) : null;
    });
    const secondsFor = (map: TraceMap, runsACell: number): number =>
      (shapes[map][0] * shapes[map][1] - (cells[map]?.length ?? 0)) * runsACell * runSeconds;
    const { passes } = pair;
    const trace: PartialTrace = {
      version: TRACE_VERSION,
      ...{ model, clean: clean.text, noisy: noisy.text, mask: canonicalMask(request.mask ?? []) },
      ...(request.ablation === "mean" && { ablation: request.ablation }),
      words: noisy.words.map((word, index) => {
        const cleanWord = noisy.cleanOf[index];
        return { ...word, cleanWord, tag: cleanWord === null ? noisy.tags[index] : clean.tags[cleanWord] };
      }),
      cleanWords: clean.words.map((word, index) => ({ ...word, tag: clean.tags[index] })),
      errors: noisy.differences.map((difference, index) => ({
        ...difference,
        controls: controls.flatMap(({ error, ids, text, typed }) => {
          const damage = work.controls.get(String(ids));
          return error === index && damage !== undefined ? [{ text, typed, damage }] : [];
        }),
        attention: {
          clean: attentionTo(passes.clean.attention, clean.wordTokens[difference.clean], targetWords),
          noisy: attentionTo(passes.noisy.attention, noisy.wordTokens[difference.noisy], targetWords),
        },
      })),
      ...predictions.described,
      ...{ damage: pair.damage, unmaskedDamage, noise: noiseFloor(model.precision), targetWords, patched },
      knockedOut: knockedOut && knockedOut.map((row) => row.slice(0, -1)),
      knockedOutFeedForward: knockedOut && knockedOut.map((row) => row[heads]),
      patchedHeads: patchedParts && patchedParts.map((row) => row.slice(0, -1)),
      patchedFeedForward: patchedParts && patchedParts.map((row) => row[heads]),
    };
    return {
      trace,
      seconds: { words: secondsFor("words", 1), knockouts: secondsFor("knockouts", 2), parts: secondsFor("parts", 1) },
    };
  }
}
