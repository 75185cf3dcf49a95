export const DEFAULT_MODEL = "t5-small";

/** The checkpoint that every shipped probe and study was computed on. */
export const DEFAULT_CHECKPOINT = {
  repository: "google-t5/t5-small",
  revision: "df1b051c49625cf57a3d0d8d3863ed4d13564fe4",
  files: {
    "config.json": { bytes: 1206, sha256: "530e25060e3a8d5f7b0fcf53bfea9f3601165161f3b1914676e98d97cf07bcf1" },
    "spiece.model": { bytes: 791_656, sha256: "d60acb128cf7b7f2536e8f38a5b18a05535c9e14c7a355904270e15b0945ea86" },
    "model.safetensors": {
      bytes: 242_043_056,
      sha256: "bd944e5f1b3ad9b70dd9d00010a517059e19265671076b8b0a4a58d9491842bc",
    },
  },
};
