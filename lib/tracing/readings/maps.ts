import { greatest } from "d3";
import { capitalised, counted, percent, quoted } from "../../base/format.ts";
import { rankCorrelation } from "../../maths/correlation.ts";
import { FEED_FORWARD, isMasked, type Part, partsOf } from "../../model/mask.ts";
import { isWithin } from "../../text/align.ts";
import { shareNoiseOf } from "../noise.ts";
import { partName, type Patch, patchName } from "../patch.ts";
import { gridOf, isComplete, isUnderNoise, type PartialTrace, type TraceMap } from "../trace.ts";
import { nats, noiseName } from "./damage.ts";

// The computed sentences about a trace's maps.

/** Why no map of this trace is drawn, or null if they are. */
export function whyNoShares(trace: PartialTrace): string | null {
  if (trace.damage === 0 && trace.errors.length === 0) return "With no error, there is no damage to trace.";
  if (!isUnderNoise(trace)) return null;
  return `The damage, ${nats(trace.damage)} nats, is within the ${noiseName(trace)}, so no share of it is drawn.`;
}

export function restored({ damage }: PartialTrace, left: number): number {
  return 1 - left / damage;
}

/** How far rounding can move a cell, as a share of the damage. */
export function shareNoise({ damage, model }: PartialTrace): number {
  return shareNoiseOf(damage, model.precision);
}

function progressOf(trace: PartialTrace, map: TraceMap): string {
  const cells = gridOf(trace, map)!.flat();
  return `${cells.filter((cell) => cell !== null).length} of ${counted(cells.length, "cell")} so far.`;
}

/** The noisy words that hold the errors at first. A missing word has none. */
function holdersOf({ words, errors }: PartialTrace): number[] {
  return [...words.keys()].filter((word) => errors.some(({ span }) => isWithin(span, word)));
}

/** The map is of the whole damage, so with several errors it cannot say whose leak a word holds. */
export function patchReading(trace: PartialTrace): string {
  if (!isComplete(trace, "words")) return progressOf(trace, "words");
  const { words, errors } = trace;
  const shares = trace.patched!.map((row) => row.map((left) => restored(trace, left!)));
  const [first, last] = [shares[0], shares.at(-1)!];
  const nameOf = (word: number): string => quoted(words[word].text);
  const holders = holdersOf(trace);
  const own = greatest(holders, (word) => first[word]);
  const other = greatest(
    [...last.keys()].filter((word) => !holders.includes(word)),
    (word) => last[word],
  );
  const isAlone = holders.length === 1 && errors.length === 1;

  function course(word: number): string {
    const act = `${words[word].cleanWord === null ? "removing" : "patching"} ${nameOf(word)}`;
    const atEnd = last[word] <= -0.005 ? `adds ${percent(-last[word])}` : percent(last[word]);
    return `${holders.length > 1 ? `Of the changed words, ${act} restores most:` : `${capitalised(act)} restores`} ${percent(first[word])} of the damage at the embedding, and ${atEnd} at the end.`;
  }
  function leak(): string {
    if (other === undefined || last[other] <= Math.max(0.05, shareNoise(trace)))
      return "No other word ends with a clear share.";
    return isAlone
      ? `It leaks most to ${nameOf(other)}, which ends with ${percent(last[other])}.`
      : `Of the unchanged words, ${nameOf(other)} ends with most: ${percent(last[other])}.`;
  }
  const hasMissing = errors.some(({ kind }) => kind === "missing");
  return [
    hasMissing && "A missing word cannot be patched, so its own share is not shown.",
    errors.some(({ kind }) => kind === "moved") && "A patch leaves a moved word in its wrong place.",
    own !== undefined && course(own),
    leak(),
  ]
    .filter(Boolean)
    .join(" ");
}

/** What one patch leaves of the damage, or null if its cell is not computed. */
export function patchedReading(trace: PartialTrace, patch: Patch): string | null {
  const left =
    "word" in patch
      ? trace.patched?.[patch.state]?.[patch.word]
      : gridOf(trace, "parts")?.[patch.layer - 1]?.at(patch.head === FEED_FORWARD ? -1 : patch.head - 1);
  return left == null
    ? null
    : `${patchName(patch, trace.words)} leaves ${nats(left)} of the ${nats(trace.damage)} nats.`;
}

/** The unmasked parts, each with the share that its knock-out adds to the damage, or that its patch restores. */
function partEffects(trace: PartialTrace, map: "knockouts" | "parts"): (Part & { effect: number })[] {
  return gridOf(trace, map)!.flatMap((row, index) =>
    partsOf(index + 1, trace.model.heads).flatMap((part, column) => {
      const left = row[column];
      if (left === null || isMasked(trace.mask, part.layer, part.head)) return [];
      return [{ ...part, effect: (map === "parts" ? 1 : -1) * restored(trace, left) }];
    }),
  );
}

export function partsReading(trace: PartialTrace, map: "knockouts" | "parts"): string {
  if (!isComplete(trace, map)) return progressOf(trace, map);
  const effects = partEffects(trace, map);
  const [heads, blocks] = [false, true].map((isBlock) =>
    effects.filter(({ head }) => (head === FEED_FORWARD) === isBlock),
  );
  const [best, block] = [heads, blocks].map((parts) => greatest(parts, ({ effect }) => effect));
  if (!best) return "Every head is masked.";
  const noise = Math.max(0.01, shareNoise(trace));
  const ofBlock =
    block && block.effect > Math.max(noise, best.effect)
      ? ` ${capitalised(partName(block))} does more: ${percent(block.effect)}.`
      : "";
  if (best.effect <= noise)
    return (
      (map === "parts" ? "No one head’s patch clearly restores any of the damage." : "No head clearly protects it.") +
      ofBlock
    );
  if (map === "parts")
    return `Among the heads, patching ${partName(best)} restores most: ${percent(best.effect)} of the damage.${ofBlock}`;
  const clear = heads.filter(({ effect }) => effect > noise).length;
  return `Of ${heads.length} heads, ${clear} clearly ${clear === 1 ? "protects" : "protect"} it. Without ${partName(best)}, the damage rises most, by ${percent(best.effect)}.${ofBlock}`;
}

/** Whether a rank correlation over so many heads is more than chance gives, at 95%. */
export function foretellingVerdict(correlation: number | null, heads: number): string {
  if (correlation === null || heads < 4) return "There are too few heads to tell.";
  const figure = `the rank correlation over ${heads} heads is ${correlation.toFixed(2).replace("-", "−")}`;
  if (Math.abs(correlation) <= 1.96 / Math.sqrt(heads - 1)) return `No: ${figure}, which chance could give.`;
  if (correlation < 0) return `No, the other way round: ${figure}.`;
  return `${correlation < 0.6 ? "In part" : "Yes"}: ${figure}.`;
}

/** `gain` is by layer, then head. */
export function foretellingReading(trace: PartialTrace, gain: number[][]): string {
  if (!isComplete(trace, "knockouts")) return progressOf(trace, "knockouts");
  const heads = partEffects(trace, "knockouts").filter(({ head }) => head !== FEED_FORWARD);
  const gains = heads.map(({ layer, head }) => gain[layer - 1][Number(head) - 1]);
  const correlation = rankCorrelation(
    gains,
    heads.map(({ effect }) => effect),
  );
  return foretellingVerdict(correlation, heads.length);
}
