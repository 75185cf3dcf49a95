import { z } from "zod";
import { UserError } from "../../../base/errors.ts";
import { type Checkpoint, type CheckpointFiles, readConfig } from "../../checkpoint/checkpoint.ts";
import { chooseTask, type NamedTask, type TaskKind } from "../../task.ts";
import { loadTokenizer } from "../../tokenizer/load.ts";
import { bart } from "./bart.ts";
import { bert, xlmRoberta } from "./bert.ts";
import type { EncoderBlueprint, Family, TextBlueprint } from "./family.ts";
import { m2m100 } from "./m2m100.ts";
import { marian } from "./marian.ts";
import { mbart } from "./mbart.ts";
import { checkFit } from "./shared/fit.ts";
import { idCount } from "./shared/tokenizer-files.ts";
import { t5 } from "./t5.ts";

/** By the `model_type` of config.json. */
const FAMILIES = new Map<string, Family>([
  ["marian", marian],
  ["m2m_100", m2m100],
  ["mbart", mbart],
  ["bart", bart],
  ["t5", t5],
  ["bert", bert],
  ["xlm-roberta", xlmRoberta],
]);

/** Refuses a model that we cannot read, or that is made for another task. */
export function familyOf<Kind extends TaskKind>(files: CheckpointFiles, task: Kind): Extract<Family, { task: Kind }> {
  const type = readConfig(z.object({ model_type: z.string() }), files).model_type;
  const family = FAMILIES.get(type);
  if (family?.task === task) return family as Extract<Family, { task: Kind }>;
  const known = [...FAMILIES].flatMap(([name, other]) => (other.task === task ? name : []));
  const model = `${files.name} is a "${type}" model`;
  if (task === "masked") throw new UserError(`${model}. Choose an encoder of the type ${known.join(" or ")}.`);
  if (family)
    throw new UserError(`${model}, which does not translate. It can filter a corpus: see errata diverge filter.`);
  throw new UserError(`${model}, which Errata cannot read. Choose one of these types: ${known.join(", ")}.`);
}

/** The tokenizer and the languages, with the wanted ones first, which makes them the defaults. */
export async function textBlueprintOf(files: CheckpointFiles, languages: Partial<NamedTask>): Promise<TextBlueprint> {
  const { framing, tokenizer } = await familyOf(files, "translate").text(files, languages);
  // A tokenizer that cannot be loaded is refused now, not at the first sentence.
  await loadTokenizer(tokenizer);
  const { source, target } = chooseTask({ id: files.name, framing }, languages);
  const sources = { [source]: framing.sources[source], ...framing.sources };
  const targets = { [target]: framing.targets[target], ...framing.targets };
  return { tokenizer, framing: { ...framing, sources, targets } };
}

export async function blueprintOf(
  checkpoint: Checkpoint,
  languages: Partial<NamedTask>,
): Promise<TextBlueprint & EncoderBlueprint> {
  const text = await textBlueprintOf(checkpoint, languages);
  const encoder = familyOf(checkpoint, "translate").encoder(checkpoint);
  const { sources, targets, end } = text.framing;
  const special = [...Object.values(sources), ...Object.values(targets), end].flat();
  checkFit(checkpoint, encoder, Math.max(idCount(text.tokenizer), ...special.map((id) => id + 1)));
  return { ...text, ...encoder };
}
