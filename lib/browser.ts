// The library as `import { … } from "errata/browser"` gives it. What is listed here keeps working in later releases.

export * from "./face/portable.ts";
export { openAnalyzer, type SiteOptions } from "./face/open-site.ts";
export { fileCorpus as openCorpus, type FileCorpusOptions } from "./site/worker/file-corpus.ts";
