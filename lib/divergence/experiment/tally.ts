import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { tabulate } from "../../base/arrays.ts";
import { UserError } from "../../base/errors.ts";
import { type Counts, sentenceCounts } from "./counts.ts";
import type { Output } from "./outputs.ts";

/** Sentences are dealt into this many groups, so that an interval needs no memory for each. */
const GROUPS = 80;

/** One run on one test set. */
export interface Tally {
  name: string;
  sentences: number;
  /** Of the references. Only runs on the same sentences can be compared. */
  checksum: string;
  /** By beam size, the counts of each group. */
  groups: Map<number, Counts[]>;
}

export function addCounts(parts: readonly (Counts | undefined)[]): Counts {
  const [first, ...others] = parts.filter((part) => part !== undefined);
  const total = first.slice();
  for (const part of others) for (let index = 0; index < total.length; index++) total[index] += part[index];
  return total;
}

export async function tallyOutputs(
  outputs: AsyncIterable<Output> | Iterable<Output>,
  name: string,
  language: string,
): Promise<Tally> {
  const groups = new Map<number, Counts[]>();
  const hash = sha256.create();
  let sentences = 0;
  for await (const { reference, hypotheses } of outputs) {
    const sizes = hypotheses.map(({ beams }) => beams).sort((a, b) => a - b);
    if (sentences === 0) for (const beams of sizes) groups.set(beams, []);
    if (sizes.join() !== [...groups.keys()].join()) {
      const wanted = [...groups.keys()].join(", ");
      throw new UserError(`${name}, sentence ${sentences + 1}: its beam sizes are ${sizes.join(", ")}, not ${wanted}.`);
    }
    const group = sentences++ % GROUPS;
    for (const hypothesis of hypotheses) {
      const own = groups.get(hypothesis.beams)!;
      own[group] = addCounts([own[group], sentenceCounts(hypothesis, reference, language)]);
    }
    hash.update(utf8ToBytes(`${reference.text}\n`));
  }
  if (sentences < 2) throw new UserError(`${name} has ${sentences ? "one" : "no"} sentence. The measures need two.`);
  return { name, sentences, checksum: bytesToHex(hash.digest()), groups };
}

/** One run's test sets, as if they were one. */
export function pooled(tallies: readonly Tally[]): Tally {
  const join = (beams: number): Counts[] => {
    const all = tallies.map(({ groups }) => groups.get(beams)!);
    const length = Math.max(...all.map((groups) => groups.length));
    return tabulate(length, (group) => addCounts(all.map((groups) => groups[group])));
  };
  return {
    name: tallies.map(({ name }) => name).join(" and "),
    sentences: tallies.reduce((total, { sentences }) => total + sentences, 0),
    checksum: tallies.map(({ checksum }) => checksum).join(),
    groups: new Map([...tallies[0].groups.keys()].map((beams) => [beams, join(beams)])),
  };
}

export function checkComparable([first, ...others]: readonly Tally[]): void {
  for (const other of others) {
    if (other.checksum !== first.checksum) {
      throw new UserError(`${other.name} and ${first.name} are not of the same test sentences.`);
    }
    if ([...other.groups.keys()].join() !== [...first.groups.keys()].join()) {
      throw new UserError(`${other.name} and ${first.name} are not of the same beam sizes.`);
    }
  }
}
