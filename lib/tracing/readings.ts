import { greatest } from "d3";
import { counted, percent, quoted, statePhrase } from "../base/format.ts";
import { rankCorrelation } from "../maths/correlation.ts";
import { FEED_FORWARD, isMasked, type Part, partsOf } from "../model/mask.ts";
import { cellNoise } from "./noise.ts";
import { partName } from "./patch.ts";
import {
  gridOf,
  isComplete,
  isUnderNoise,
  type PartialTrace,
  type TargetWord,
  type TracedDifference,
  type TraceMap,
} from "./trace.ts";

// The computed sentences under the second half's charts, which the command line prints too.

/** To two or three digits, whatever its size. */
export function nats(damage: number): string {
  return damage.toFixed(damage >= 10 ? 1 : damage >= 0.1 ? 2 : 3);
}

const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);

export function noiseName({ model }: PartialTrace): string {
  return model.precision === "int8" ? "8-bit noise" : "rounding noise";
}

/** Why no map of this trace is drawn, or null if they are. */
export function whyNoShares(trace: PartialTrace): string | null {
  if (trace.damage === 0 && trace.errors.length === 0) return "With no error, there is no damage to trace.";
  if (!isUnderNoise(trace)) return null;
  return `The damage, ${nats(trace.damage)} nats, is within the ${noiseName(trace)}, so no share of it is drawn.`;
}

/** Of a corpus's errors of one type. */
export interface UsualDamage {
  name: string;
  quantiles: Record<`p${10 | 25 | 75 | 90}`, number>;
}

export function harmReading(trace: PartialTrace, error?: TracedDifference, usual?: UsualDamage): string {
  const { damage, unmaskedDamage, errors } = trace;
  if (errors.length === 0 && damage === 0) return "The two sentences are the same, so there is no damage.";
  const who = errors.length > 1 ? `The ${errors.length} changes together do` : "The change does";
  const size = `${nats(damage)} nats of damage${unmaskedDamage === null ? "" : ` under the mask, and ${nats(unmaskedDamage)} without`}`;
  const controls = error?.controls.map((control) => control.damage) ?? [];
  const [least, most] = [Math.min(...controls), Math.max(...controls)];
  const range = nats(least) === nats(most) ? nats(least) : `${nats(least)} to ${nats(most)}`;
  const beside = damage < least ? "less than" : damage > most ? "more than" : "about as much as";
  const plain = unmaskedDamage ?? damage;
  const rank =
    usual &&
    (plain < usual.quantiles.p10
      ? "Nine in ten such errors do more."
      : plain > usual.quantiles.p90
        ? "Nine in ten such errors do less."
        : "That is usual for such an error.");
  return [
    `${who} ${size}${isUnderNoise(trace) ? `, which is within the ${noiseName(trace)}` : ""}.`,
    controls.length > 0 && `That is ${beside} ${controls.length > 1 ? "the controls" : "the control"}, at ${range}.`,
    rank,
  ]
    .filter(Boolean)
    .join(" ");
}

export function targetLabel({ text, steps }: TargetWord): string {
  return text || (steps[0] === 0 ? "(start)" : "(end)");
}

const rivalName = (text: string): string => (text ? quoted(text) : "an end");
const targetName = (word: TargetWord): string =>
  word.text ? quoted(word.text) : word.steps[0] === 0 ? "the start" : "the end";

/** A rival came close if it has this share of the word's own chance, and the error brought it there. */
const CLOSE = 0.5;
const LEAST_RISE = 0.05;

export function spreadReading(trace: PartialTrace): string {
  const { damage, targetWords } = trace;
  if (damage === 0) return "Every word of the translation keeps its probability.";
  const worst = greatest(targetWords, (word) => word.damage)!;
  const share = isUnderNoise(trace)
    ? ""
    : `${capitalised(targetName(worst))} takes ${percent(worst.damage / damage)} of the damage.`;
  if (targetWords.some(({ alternative }) => !alternative)) return share;

  const changed = targetWords.find(({ alternative }) => alternative!.changes);
  if (changed) {
    const { rival } = changed.alternative!;
    const instead = rival ? `: the model would rather have ${rivalName(rival.text)}` : "";
    return `The greedy translation changes at ${targetName(changed)}${instead}. ${share}`.trim();
  }
  const risen = targetWords.filter(
    ({ alternative }) => alternative!.rival && alternative!.rival.noisy - alternative!.rival.clean >= LEAST_RISE,
  );
  const nearest = greatest(risen, ({ alternative }) => alternative!.rival!.noisy / alternative!.own.noisy);
  if (!nearest)
    return `No change in the words, and no other word gains ${Math.round(100 * LEAST_RISE)} points. ${share}`.trim();
  const { own, rival } = nearest.alternative!;
  const rise = `${rivalName(rival!.text)} rises from ${percent(rival!.clean)} to ${percent(rival!.noisy)}, against ${percent(own.noisy)} for ${targetName(nearest)}`;
  return `No change in the words, ${rival!.noisy >= CLOSE * own.noisy ? "but it came close" : "and it did not come close"}: ${rise}. ${share}`.trim();
}

export function restored({ damage }: PartialTrace, left: number): number {
  return 1 - left / damage;
}

/** How far rounding can move a cell, as a share of the damage. */
export function shareNoise({ damage, model }: PartialTrace): number {
  return cellNoise(damage, model.precision) / damage;
}

function progressOf(trace: PartialTrace, map: TraceMap): string {
  const cells = gridOf(trace, map)!.flat();
  return `${cells.filter((cell) => cell !== null).length} of ${counted(cells.length, "cell")} so far.`;
}

/** The noisy word that holds an error at first. A missing word has none. */
function holderOf({ words }: PartialTrace, { kind, noisy }: TracedDifference): number | null {
  if (kind !== "extra") return kind === "replaced" ? noisy : null;
  const extra = [...words.keys()].filter((word) => words[word].cleanWord === null);
  return extra.findLast((word) => word < noisy) ?? extra.at(-1)!;
}

export function patchReading(trace: PartialTrace, error?: TracedDifference): string {
  if (!isComplete(trace, "words")) return progressOf(trace, "words");
  const shares = trace.patched!.map((row) => row.map((left) => restored(trace, left!)));
  const [first, last] = [shares[0], shares.at(-1)!];
  const nameOf = (word: number): string => quoted(trace.words[word].text);
  const own = error ? holderOf(trace, error) : null;
  const holders = trace.errors.map((each) => holderOf(trace, each));
  const other = greatest(
    [...last.keys()].filter((word) => !holders.includes(word)),
    (word) => last[word],
  );
  const leaks = other !== undefined && last[other] > Math.max(0.05, shareNoise(trace));
  if (own === null) {
    const opening = error ? "A missing word has no column. " : "";
    return (
      opening +
      (leaks
        ? `At the end, patching ${nameOf(other)} restores most: ${percent(last[other])} of the damage.`
        : "At the end, no one word holds a clear share of the damage.")
    );
  }
  const course = `Patching ${nameOf(own)} restores ${percent(first[own])} of the damage at ${statePhrase(0)}, and ${percent(last[own])} at the end.`;
  return `${course} ${leaks ? `It leaks most to ${nameOf(other)}, which ends with ${percent(last[other])}.` : "No other word ends with a clear share."}`;
}

/** The unmasked parts, each with the share that its knock-out adds to the damage, or that its patch restores. */
export function partEffects(trace: PartialTrace, map: "knockouts" | "parts"): (Part & { effect: number })[] {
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
  const heads = partEffects(trace, map).filter(({ head }) => head !== FEED_FORWARD);
  const best = greatest(heads, ({ effect }) => effect);
  if (!best) return "Every head is masked.";
  const noise = Math.max(0.01, shareNoise(trace));
  if (map === "parts") {
    const block = greatest(
      partEffects(trace, map).filter(({ head }) => head === FEED_FORWARD),
      ({ effect }) => effect,
    );
    const ofHead =
      best.effect > noise
        ? `Among the heads, patching ${partName(best)} restores most: ${percent(best.effect)} of the damage.`
        : "No one head’s patch clearly restores any of the damage.";
    return (
      ofHead + (block && block.effect > noise ? ` Patching ${partName(block)} restores ${percent(block.effect)}.` : "")
    );
  }
  if (best.effect <= noise)
    return "No head clearly protects it: no knock-out raises the damage by more than rounding could.";
  const count = (sign: number): number => heads.filter(({ effect }) => sign * effect > noise).length;
  return `${capitalised(partName(best))} protects most: without it, the damage rises by ${percent(best.effect)}. Of ${heads.length} knock-outs, ${count(1)} clearly raise it and ${count(-1)} lower it.`;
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
  const correlation =
    heads.length > 1
      ? rankCorrelation(
          gains,
          heads.map(({ effect }) => effect),
        )
      : null;
  return foretellingVerdict(correlation, heads.length);
}

export function crossAttentionReading(
  { targetWords, words, cleanWords }: PartialTrace,
  error: TracedDifference,
): string {
  const overLayers = (layers: number[][]): number[] =>
    targetWords.map((_, word) => layers.reduce((total, row) => total + row[word], 0) / layers.length);
  const [clean, noisy] = [error.attention.clean, error.attention.noisy].map(overLayers);
  const places = [...targetWords.keys()];
  const most = greatest(places, (word) => Math.max(clean[word], noisy[word]))!;
  const moved = greatest(places, (word) => Math.abs(noisy[word] - clean[word]))!;
  const [right, wrong] = [cleanWords[error.clean].text, words[error.noisy].text].map(quoted);
  const given = (word: number): string =>
    right === wrong
      ? `${percent(clean[word])} in the clean sentence, and ${percent(noisy[word])} in the noisy one`
      : `${percent(clean[word])} to ${right}, and ${percent(noisy[word])} to ${wrong}`;
  const subject = error.kind === "replaced" ? "this word" : `${wrong}, beside the ${error.kind} word,`;
  const first = `The decoder reads ${subject} most as it writes ${targetName(targetWords[most])}: over its layers, it gives ${given(most)}.`;
  if (Math.abs(noisy[moved] - clean[moved]) < 0.01) return `${first} No word’s attention moves by a point.`;
  return moved === most ? first : `${first} That changes most at ${targetName(targetWords[moved])}: ${given(moved)}.`;
}
