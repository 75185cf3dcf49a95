import { wordSet } from "../spelling.ts";

export const ARTICLES = wordSet("a an the");

/** The 29 prepositions that Issam et al. (2025) study. */
export const PREPOSITIONS = wordSet(`
  about across after against among at before behind but by down during for from in into like of off on out over since
  throughout to under until up with`);

export const POSSESSIVES = wordSet("my your his her its our their");
export const SUBJECT_PRONOUNS = wordSet("i you he she it we they");
export const OBJECT_PRONOUNS = wordSet("me you him her it us them");
export const PARTICLES = wordSet("up down out off away back over");

export const MODALS = wordSet(`
  can cannot can't could couldn't may might must mustn't shall should shouldn't will won't would wouldn't`);

export const WEEKDAYS = wordSet("monday tuesday wednesday thursday friday saturday sunday");
export const MONTHS = wordSet("january february march april may june july august september october november december");

/** Verbs that a clause may follow, with or without "that". */
export const REPORTING_VERBS = wordSet(`
  add admit agree announce argue believe claim conclude confirm deny discover doubt expect explain fear feel find guess
  hope know mean note realise realize remember report reveal say show state suppose think understand warn write`);

/** Words after which "to" can only begin an infinitive. */
export const INFINITIVE_TAKERS = wordSet(`
  able afford attempt begin continue decide expect fail forget have hope intend learn like likely manage need order
  ought plan pretend promise refuse seem start supposed tend threaten try unable unlikely want willing wish`);
