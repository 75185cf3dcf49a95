// What both entries export. What is listed here keeps working in later releases.

export { type Ablation, formatMask, type Head, type Mask, type MaskEntry, parseMask } from "../model/mask.ts";
export { UserError } from "../base/errors.ts";
export { pairedBootstrap, type ScoreDifference } from "../metrics/paired-bootstrap.ts";
export {
  corpusScores,
  type Scores,
  sentenceScores,
  sentenceStatistics,
  type Statistics,
  sumStatistics,
} from "../metrics/scores.ts";
export { ERROR_TYPES, type ErrorType, PROBE_TYPES, type ProbeType } from "../noise/error-types.ts";
export { type Draw, type Injection, injectError } from "../noise/inject.ts";
export { morpheus, type MorpheusOptions, type MorpheusResult } from "../noise/morpheus/morpheus.ts";
export type { OnProgress, Progress } from "../base/progress.ts";
export { type Random, seededRandom } from "../base/random.ts";
export type { Analysis, AnalysisRequest, ErrorAnalysis } from "../sentence/analysis.ts";
export { type CausalHooks, type CausalRequest, runCausalTest } from "../study/causal/causal.ts";
export type { CausalTest, Robustness } from "../study/quality-file.ts";
export type { ErrorRow } from "../study/rows/row.ts";
export { runStudy, type StudyHooks, type StudyRequest } from "../study/run.ts";
export { parseStudy, type Study, type StudyResult } from "../study/study-file.ts";
export type { Patch } from "../tracing/patch.ts";
export type { Trace, TraceMap, TraceRequest } from "../tracing/trace.ts";
export type { TraceOptions } from "../tracing/whole.ts";
export type { Language } from "../text/languages.ts";
export type { Sentence } from "../text/sentence.ts";
export type { Continuation } from "../model/predict/continuation.ts";
export type { Translation } from "../model/translate/translation.ts";
export type { TranslateOptions, TranslationRequest, Translator } from "../model/translate/translator.ts";
export type { Corpus, CorpusRow, StudyCorpus } from "../corpus/corpus.ts";
export type { ProbeFile } from "../probes/probe-file.ts";
export type { Setup } from "../sentence/setup.ts";
export type { Analyzer, HiddenStates, TrainOptions } from "./analyzer.ts";
