import { existsSync } from "node:fs";
import { parse } from "node:path";
import type { ParallelCorpus } from "../lib/corpus/pairs.ts";
import { publicCorpus } from "../lib/corpus/public.ts";
import type { Direction } from "../lib/engine/framing.ts";
import { UserError } from "../lib/errors.ts";
import { openPairFiles } from "../lib/node/open-pairs.ts";
import { checkEnglishFirst } from "../lib/noise/divergence/english-first.ts";
import { showProgress } from "./progress.ts";

export const SET_FORMS = "a table, a public corpus, or two files as a.en,a.fr";

const filesOf = (set: string): string[] => (existsSync(set) ? [set] : set.split(","));

export const setName = (set: string): string => parse(filesOf(set)[0]).name;

/** A public corpus brings its own translation. */
export async function openSet(set: string, { source, target }: Direction): Promise<ParallelCorpus> {
  const [first, second, ...more] = filesOf(set);
  if (more.length > 0) throw new UserError(`${set} names more than two files. Give ${SET_FORMS}.`);
  const own = second === undefined && !existsSync(first) && publicCorpus(first) ? `${first}-${target}` : undefined;
  if (own && !publicCorpus(own)) {
    throw new UserError(`There is no public corpus ${own}. Name both sides, or choose another --target.`);
  }
  const corpus = await openPairFiles(first, second ?? own, showProgress);
  if (source === "en") await checkEnglishFirst(corpus);
  return own ? { ...corpus, name: first } : corpus;
}
