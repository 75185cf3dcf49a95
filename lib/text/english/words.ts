import { wordSet } from "../spelling.ts";

export const ARTICLES = wordSet("a an the");

/** The 29 prepositions that Issam et al. (2025) study. */
export const PREPOSITIONS = wordSet(`
  about across after against among at before behind but by down during for from in into like of off on out over since
  throughout to under until up with`);
