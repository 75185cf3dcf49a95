import { UserError } from "../../../base/errors.ts";
import { openAlignedLines } from "../../../corpus/node/aligned-lines.ts";
import type { GoldLinks } from "../aligner/train.ts";

/** Tokenized pairs as `source ||| target`, and in a second file their links from 1: sure as `1-1`, possible as `2p3`. */
export async function readGoldLinks(files: string[]): Promise<GoldLinks[]> {
  if (files.length !== 2) throw new UserError("Give two files to test on: the pairs, and their links.");
  const gold: GoldLinks[] = [];
  for await (const [pair, links] of (await openAlignedLines(files)).rows()) {
    const [source, target] = pair.split("|||").map((side) => side.match(/\S+/g));
    const line = gold.length + 1;
    if (!source || !target) throw new UserError(`${files[0]}, line ${line}: not "source ||| target".`);
    const [sure, possible] = [new Set<string>(), new Set<string>()];
    for (const link of links.match(/\S+/g) ?? []) {
      const [, from, kind, to] = /^(\d+)([-p])(\d+)$/.exec(link) ?? [];
      const [sourceWord, targetWord] = [Number(from) - 1, Number(to) - 1];
      if (!(sourceWord in source && targetWord in target)) {
        throw new UserError(`${files[1]}, line ${line}: "${link}" is no link between its words, counted from 1.`);
      }
      for (const set of kind === "-" ? [sure, possible] : [possible]) set.add(`${sourceWord}-${targetWord}`);
    }
    gold.push({ pair: [source, target], sure, possible });
  }
  return gold;
}
