// The library as `import { … } from "errata"` gives it. What is listed here keeps working in later releases.

export { formatMask, type Head, type Mask, parseMask } from "./model/mask.ts";
export { type Fault, isFault, type Judge, sidesOf } from "./divergence/judge.ts";
export type { ScoredPair, ScoredSide } from "./divergence/scored-pair.ts";
export type { DivergenceTagger } from "./divergence/tagger/tagger.ts";
export { UserError } from "./base/errors.ts";
export { type Experiment, type ExperimentResult, parseExperiment } from "./divergence/experiment/experiment-file.ts";
export { measureRuns, type MeasurementNames, type Run } from "./divergence/experiment/measurement.ts";
export type { Output, ScoredText } from "./divergence/experiment/outputs.ts";
export { pairedBootstrap, type ScoreDifference } from "./metrics/bootstrap.ts";
export { isDegenerate } from "./divergence/experiment/metrics/degeneration.ts";
export { sentenceMeteor } from "./divergence/experiment/metrics/meteor.ts";
export {
  corpusScores,
  type Scores,
  sentenceScores,
  sentenceStatistics,
  type Statistics,
  sumStatistics,
} from "./metrics/scores.ts";
export { terAlignment, type TerAlignment } from "./divergence/experiment/metrics/ter.ts";
export { type CometOptions, openComet } from "./model/node/comet.ts";
export { type Corpus, type CorpusOptions, openCorpus } from "./corpus/node/corpora.ts";
export { addPack, type PackOptions } from "./model/node/add-pack.ts";
export { addVariant, type VariantOptions } from "./model/node/add-variant.ts";
export { type DivergenceOptions, openDivergenceTagger } from "./divergence/tagger/node/open.ts";
export { openTranslator } from "./model/node/open-translator.ts";
export { openAnalyzer, type OpenOptions } from "./sentence/node/open.ts";
export { type ReferenceOptions, withReferences } from "./corpus/node/references.ts";
export { ERROR_TYPES, type ErrorType, PROBE_TYPES, type ProbeType } from "./noise/error-types.ts";
export { type Injection, injectError } from "./noise/inject.ts";
export { morpheus, type MorpheusOptions, type MorpheusResult } from "./noise/morpheus/morpheus.ts";
export type { OnProgress, Progress } from "./base/progress.ts";
export { type Random, seededRandom } from "./base/random.ts";
export type { Analysis, AnalysisRequest, ErrorAnalysis } from "./sentence/analysis.ts";
export type { Analyzer } from "./sentence/analyzer.ts";
export { type CausalHooks, type CausalRequest, runCausalTest } from "./study/causal/causal.ts";
export type { StudyCorpus } from "./study/chunks.ts";
export type { CausalTest, Robustness } from "./study/quality-file.ts";
export { runStudy, type StudyHooks, type StudyRequest } from "./study/run.ts";
export { parseStudy, type Study, type StudyResult } from "./study/study-file.ts";
export type { Language } from "./text/languages.ts";
export { pythonScript } from "./sentence/python-script.ts";
export type { Sentence } from "./text/sentence.ts";
export type { Translation } from "./model/translate/translation.ts";
export type { TranslateOptions, TranslationRequest, Translator } from "./model/translate/translator.ts";
