/** The base of the shipped tagger, and the encoder of the similarity filter. */
export const DEFAULT_ENCODER = {
  repository: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
  revision: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
  files: {
    "config.json": { bytes: 645, sha256: "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e" },
    "sentencepiece.bpe.model": {
      bytes: 5_069_051,
      sha256: "cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865",
    },
    "model.safetensors": {
      bytes: 470_641_600,
      sha256: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    },
  },
};

/** The cosine that best parts the even rows of REFreSD with that encoder, as `errata diverge evaluate` finds it. */
export const DEFAULT_SIMILARITY = 0.895;
