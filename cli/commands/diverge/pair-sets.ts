import { existsSync } from "node:fs";
import { parse } from "node:path";
import { UserError } from "../../../lib/base/errors.ts";
import type { ParallelCorpus } from "../../../lib/corpus/pairs.ts";
import { publicCorpus } from "../../../lib/corpus/public.ts";
import type { NamedTask } from "../../../lib/model/task.ts";
import { type PairFlags, pairsFromFlags } from "../../shared/reading.ts";

export const SET_FORMS = "a table, a public corpus, or two files as a.en,a.fr";

const filesOf = (set: string): string[] => (existsSync(set) ? [set] : set.split(","));

export const setName = (set: string): string => parse(filesOf(set)[0]).name;

/** A public corpus brings its own translation. `flags` are those of `withPairFlags`. */
export async function openSet(
  set: string,
  { source, target }: NamedTask,
  flags: PairFlags = {},
): Promise<ParallelCorpus> {
  const [first, second, ...more] = filesOf(set);
  if (more.length > 0) throw new UserError(`${set} names more than two files. Give ${SET_FORMS}.`);
  const own = second === undefined && !existsSync(first) && publicCorpus(first) ? `${first}-${target}` : undefined;
  if (own && !publicCorpus(own)) {
    throw new UserError(`There is no public corpus ${own}. Name both sides, or choose another --target.`);
  }
  const columns = (second ?? own) === undefined ? flags.columns : undefined;
  const corpus = await pairsFromFlags(first, second ?? own, { ...flags, columns }, { source, target });
  return own ? { ...corpus, name: first } : corpus;
}
