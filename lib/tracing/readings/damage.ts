import { greatest } from "d3";
import { mean } from "../../base/arrays.ts";
import { capitalised, percent, quoted } from "../../base/format.ts";
import { isUnderNoise, type PartialTrace, type Rival, type TargetWord, type TracedDifference } from "../trace.ts";

// The computed sentences about the damage, which the page shows and the command line prints.

/** To two or three digits, whatever its size. */
export function nats(damage: number): string {
  return damage.toFixed(damage >= 10 ? 1 : damage >= 0.1 ? 2 : 3);
}

export function noiseName({ model }: PartialTrace): string {
  return model.precision === "int8" ? "8-bit noise" : "rounding noise";
}

/** Of a corpus's errors of one type. */
export interface UsualDamage {
  name: string;
  quantiles: Record<`p${10 | 25 | 75 | 90}`, number>;
}

/** The first word at which the mask alone takes the clean sentence off its translation. */
function derailedAt({ mask, targetWords }: PartialTrace): TargetWord | undefined {
  return mask.length > 0 ? targetWords.find(({ alternative }) => alternative?.cleanDeparts) : undefined;
}

function besideControls(damage: number, { controls }: TracedDifference): string | false {
  const damages = controls.map((control) => control.damage);
  const [least, most] = [Math.min(...damages), Math.max(...damages)];
  const range = nats(least) === nats(most) ? nats(least) : `${nats(least)} to ${nats(most)}`;
  const beside = damage < least ? "less than" : damage > most ? "more than" : "about as much as";
  return (
    controls.length > 0 && `That is ${beside} ${controls.length > 1 ? "the controls" : "the control"}, at ${range}.`
  );
}

function besideUsual(damage: number, { quantiles: { p10, p90 } }: UsualDamage): string {
  if (damage < p10 || damage > p90) return `Nine in ten such errors do ${damage < p10 ? "more" : "less"}.`;
  return "It is in the usual range of such errors.";
}

export function harmReading(trace: PartialTrace, error?: TracedDifference, usual?: UsualDamage): string {
  const { damage, unmaskedDamage, errors } = trace;
  if (errors.length === 0 && damage === 0) return "The two sentences are the same, so there is no damage.";
  const who = errors.length > 1 ? `The ${errors.length} changes together do` : "The change does";
  const size = `${nats(damage)} nats of damage${unmaskedDamage === null ? "" : ` with both sentences masked, and ${nats(unmaskedDamage)} with neither`}`;
  return [
    `${who} ${size}.`,
    isUnderNoise(trace) && `${unmaskedDamage === null ? "That" : "The first"} is within the ${noiseName(trace)}.`,
    derailedAt(trace) && "The mask alone changes the clean translation, so less damage need not mean a better one.",
    // A control stands for one error, so it is no measure for several.
    errors.length === 1 && error && !derailedAt(trace) && besideControls(damage, error),
    usual && unmaskedDamage === null && besideUsual(damage, usual),
  ]
    .filter(Boolean)
    .join(" ");
}

/** A decoder-only model's last step predicts whatever follows the sentence. */
export function targetLabel({ text, steps }: TargetWord, { model }: Pick<PartialTrace, "model">): string {
  if (model.kind === "causal") return text || "(next)";
  return text || (steps[0] === 0 ? "(start)" : "(end)");
}

const targetName = (word: TargetWord): string =>
  word.text ? quoted(word.text) : word.steps[0] === 0 ? "the start" : "the end";

function rivalName({ text, lengthens }: Rival): string {
  return text ? quoted(text) + (lengthens ? ` for ${quoted(lengthens)}` : "") : "the end of the sentence";
}

/** A rival came close if it has this share of the word's own chance, and the error brought it there. */
const CLOSE = 0.5;
const LEAST_RISE = 0.05;

/** What happens to the words, and the word that this is about, if it is about one. */
function wordsVerdict(trace: PartialTrace): [verdict: string, about?: TargetWord] {
  const derailed = derailedAt(trace);
  if (derailed) return [`Under this mask, even the clean sentence leaves these words at ${targetName(derailed)}.`];
  const changed = trace.targetWords.find(({ alternative }) => alternative!.changes);
  if (changed) {
    const { rival } = changed.alternative!;
    const instead = rival ? `: the model would rather ${rival.text ? `have ${rivalName(rival)}` : "stop"}` : "";
    return [`The greedy translation changes at ${targetName(changed)}${instead}.`, changed];
  }
  const risen = trace.targetWords.flatMap((word) => {
    const { own, rival } = word.alternative!;
    const rise = rival ? rival.noisy - rival.clean : 0;
    return rise >= LEAST_RISE ? [{ word, own, rival: rival!, rise, isClose: rival!.noisy >= CLOSE * own.noisy }] : [];
  });
  const nearest = greatest(risen, ({ isClose, rise }) => Number(isClose) + rise);
  if (!nearest) return [`No change in the words, and no other word gains ${Math.round(100 * LEAST_RISE)} points.`];
  const { word, own, rival, isClose } = nearest;
  const rise = `${rivalName(rival)} rises from ${percent(rival.clean)} to ${percent(rival.noisy)}, against ${percent(own.noisy)} for ${targetName(word)}`;
  return [`No change in the words, ${isClose ? "but it came close" : "and it did not come close"}: ${rise}.`, word];
}

/** A decoder-only model was given these words, so what can change is only its guess at them. */
function predictionsReading(trace: PartialTrace): string {
  const { damage, targetWords } = trace;
  if (damage === 0) return "Every prediction stays as it was.";
  const placeOf = ({ text }: TargetWord): string =>
    text ? `prediction for ${quoted(text)}` : "prediction after the sentence";
  const worst = greatest(targetWords, (word) => word.damage)!;
  const own = worst.text && worst.alternative?.own;
  const cause =
    own && Math.abs(own.noisy - own.clean) >= LEAST_RISE
      ? `, where that word goes from ${percent(own.clean)} to ${percent(own.noisy)}`
      : "";
  const changed = [worst, ...targetWords].find(({ alternative }) => alternative?.changes);
  const { rival, own: kept } = changed?.alternative ?? {};
  const instead = rival?.text && rival.noisy > kept!.noisy ? ` to ${quoted(rival.text)}` : "";
  return [
    isUnderNoise(trace)
      ? `The damage is within the ${noiseName(trace)}.`
      : `${percent(worst.damage / damage)} of the damage is to the model’s ${placeOf(worst)}${cause}.`,
    worst.alternative &&
      (changed
        ? `${changed === worst ? "There" : `In the ${placeOf(changed)}`}, its first choice changes${instead}.`
        : "Its first choice changes at no word."),
  ]
    .filter(Boolean)
    .join(" ");
}

/** `searchChanges` is whether a beam search, whose result is shown too, gives the two sentences different translations. */
export function spreadReading(trace: PartialTrace, searchChanges?: boolean): string {
  const { damage, targetWords } = trace;
  if (trace.model.kind === "causal") return predictionsReading(trace);
  if (damage === 0) return "Every word of the translation keeps its probability.";
  const worst = greatest(targetWords, (word) => word.damage)!;
  const [verdict, about] = worst.alternative ? wordsVerdict(trace) : [];
  const own = about !== worst && worst.alternative?.own;
  const cause =
    own && Math.abs(own.noisy - own.clean) >= LEAST_RISE
      ? `, as its chance goes from ${percent(own.clean)} to ${percent(own.noisy)}`
      : "";
  const changes = targetWords.some(({ alternative }) => alternative?.changes);
  return [
    verdict,
    !isUnderNoise(trace) &&
      `${capitalised(targetName(worst))} takes ${percent(worst.damage / damage)} of the damage${cause}.`,
    verdict && searchChanges === !changes && "This is the greedy search; the wider one in the table decides otherwise.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function crossAttentionReading(
  { targetWords, words, cleanWords }: PartialTrace,
  error: TracedDifference,
): string {
  const overLayers = (layers: number[][]): number[] =>
    targetWords.map((_, word) => mean(layers.map((row) => row[word])));
  const [clean, noisy] = [error.attention.clean, error.attention.noisy].map(overLayers);
  const places = [...targetWords.keys()];
  const most = greatest(places, (word) => Math.max(clean[word], noisy[word]))!;
  const moved = greatest(places, (word) => Math.abs(noisy[word] - clean[word]))!;
  const [right, wrong] = [cleanWords[error.clean].text, words[error.noisy].text].map(quoted);
  const given = (word: number): string =>
    right === wrong
      ? `${percent(clean[word])} in the clean sentence, and ${percent(noisy[word])} in the noisy one`
      : `${percent(clean[word])} to ${right}, and ${percent(noisy[word])} to ${wrong}`;
  const subject =
    error.kind === "replaced"
      ? `the place of ${wrong}`
      : error.kind === "moved"
        ? `the moved ${wrong}`
        : `${wrong}, beside the ${error.kind} word,`;
  const first = `The decoder reads ${subject} most as it writes ${targetName(targetWords[most])}: over its layers, it gives ${given(most)}.`;
  if (Math.abs(noisy[moved] - clean[moved]) < 0.01) return `${first} No word’s attention moves by a point.`;
  return moved === most ? first : `${first} That changes most at ${targetName(targetWords[moved])}: ${given(moved)}.`;
}
