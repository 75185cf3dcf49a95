// The library as `import { … } from "errata"` gives it. What is listed here keeps working in later releases.

export { formatMask, type Head, type Mask, parseMask } from "./analysis/mask.ts";
export { type Fault, isFault, type Judge, sidesOf } from "./divergence/judge.ts";
export type { ScoredPair, ScoredSide } from "./divergence/scored-pair.ts";
export type { DivergenceTagger } from "./divergence/tagger.ts";
export { UserError } from "./errors.ts";
export { type Experiment, type ExperimentResult, parseExperiment } from "./experiment/experiment-file.ts";
export { measureRuns, type MeasurementNames, type Run } from "./experiment/measurement.ts";
export type { Output, ScoredText } from "./experiment/outputs.ts";
export { pairedBootstrap, type ScoreDifference } from "./metrics/bootstrap.ts";
export { isDegenerate } from "./metrics/degeneration.ts";
export { sentenceMeteor } from "./metrics/meteor.ts";
export {
  corpusScores,
  type Scores,
  sentenceScores,
  sentenceStatistics,
  type Statistics,
  sumStatistics,
} from "./metrics/scores.ts";
export { terAlignment, type TerAlignment } from "./metrics/ter.ts";
export { type CometOptions, openComet } from "./node/comet.ts";
export { type Corpus, type CorpusOptions, openCorpus } from "./node/corpora.ts";
export { addPack, type PackOptions } from "./node/add-pack.ts";
export { addVariant, type VariantOptions } from "./node/add-variant.ts";
export { type DivergenceOptions, openDivergenceTagger } from "./node/open-divergence.ts";
export { openTranslator } from "./node/open-translator.ts";
export { openAnalyzer, type OpenOptions } from "./node/open.ts";
export { type ReferenceOptions, withReferences } from "./node/references.ts";
export { ERROR_TYPES, type ErrorType, PROBE_TYPES, type ProbeType } from "./noise/error-types.ts";
export { type Injection, injectError } from "./noise/inject.ts";
export { morpheus, type MorpheusOptions, type MorpheusResult } from "./noise/morpheus.ts";
export type { OnProgress, Progress } from "./progress.ts";
export { type Random, seededRandom } from "./random.ts";
export type { Analysis, AnalysisRequest, ErrorAnalysis } from "./sentence/analysis.ts";
export type { Analyzer } from "./sentence/analyzer.ts";
export { type CausalHooks, type CausalRequest, runCausalTest } from "./study/causal.ts";
export type { StudyCorpus } from "./study/chunks.ts";
export type { CausalTest, Robustness } from "./study/quality-file.ts";
export { runStudy, type StudyHooks, type StudyRequest } from "./study/run.ts";
export { parseStudy, type Study, type StudyResult } from "./study/study-file.ts";
export type { Language } from "./text/languages.ts";
export { pythonScript } from "./sentence/python-script.ts";
export type { Sentence } from "./text/sentence.ts";
export type { Translation } from "./translate/translation.ts";
export type { TranslateOptions, TranslationRequest, Translator } from "./translate/translator.ts";
