// The library as `import { … } from "errata"` gives it. What is listed here keeps working in later releases.

export * from "./face/portable.ts";
export { openAnalyzer } from "./face/node/open.ts";
export { type Fault, isFault, type Judge, sidesOf } from "./divergence/judge.ts";
export type { ScoredPair, ScoredSide } from "./divergence/scored-pair.ts";
export type { DivergenceTagger } from "./divergence/tagger/tagger.ts";
export { type Experiment, type ExperimentResult, parseExperiment } from "./divergence/experiment/experiment-file.ts";
export { measureRuns, type MeasurementNames, type Run } from "./divergence/experiment/measurement.ts";
export type { Output, ScoredText } from "./divergence/experiment/outputs.ts";
export { isDegenerate } from "./divergence/experiment/metrics/degeneration.ts";
export { sentenceMeteor } from "./divergence/experiment/metrics/meteor.ts";
export { terAlignment, type TerAlignment } from "./divergence/experiment/metrics/ter.ts";
export { type CometOptions, openComet } from "./model/node/comet.ts";
export { type CorpusOptions, openCorpus } from "./corpus/node/corpora.ts";
export { addPack, type PackOptions } from "./model/node/add-pack.ts";
export { addVariant, type VariantOptions } from "./model/node/add-variant.ts";
export { type DivergenceOptions, openDivergenceTagger } from "./divergence/tagger/node/open.ts";
export { openTranslator } from "./model/node/open-translator.ts";
export { type OpenOptions } from "./sentence/node/open.ts";
export { type ReferenceOptions, withReferences } from "./corpus/node/references.ts";
export { pythonScript } from "./sentence/python-script.ts";
