import { z } from "zod";
import { UserError } from "../../../base/errors.ts";
import { type Checkpoint, type CheckpointFiles, readConfig } from "../../checkpoint/checkpoint.ts";
import { chooseTask, type NamedTask } from "../../task.ts";
import { loadTokenizer } from "../../tokenizer/load.ts";
import { bart } from "./bart.ts";
import { bert, roberta } from "./bert.ts";
import type { CausalBlueprint, EncoderBlueprint, Family, TextBlueprint } from "./family.ts";
import { gptNeox } from "./gpt-neox.ts";
import { gpt2 } from "./gpt2.ts";
import { llama } from "./llama.ts";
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
  ["gpt2", gpt2],
  ["llama", llama],
  ["mistral", llama],
  ["qwen2", llama],
  ["qwen3", llama],
  ["gpt_neox", gptNeox],
  ["bert", bert],
  ["roberta", roberta],
  ["xlm-roberta", roberta],
]);

const configSchema = z.object({
  model_type: z.string(),
  quantization_config: z.null("Errata quantizes a model itself, so give it the original weights").optional(),
});

export function anyFamilyOf(files: CheckpointFiles): Family {
  const type = readConfig(configSchema, files).model_type;
  const family = FAMILIES.get(type);
  if (family) return family;
  throw new UserError(
    `${files.name} is a "${type}" model, which Errata cannot read. Choose one of these types: ${[...FAMILIES.keys()].join(", ")}.`,
  );
}

/** Refuses a model that is not made for this task. */
export function familyOf<Kind extends "translate" | "masked">(
  files: CheckpointFiles,
  task: Kind,
): Extract<Family, { task: Kind }> {
  const type = readConfig(configSchema, files).model_type;
  const family = FAMILIES.get(type);
  if (family?.task === task) return family as Extract<Family, { task: Kind }>;
  const known = [...FAMILIES].flatMap(([name, other]) => (other.task === task ? name : []));
  const wanted = task === "masked" ? "an encoder" : "a translation model";
  throw new UserError(`${files.name} is a "${type}" model. Choose ${wanted} of the type ${known.join(" or ")}.`);
}

/** The tokenizer and the languages, with the wanted ones first, which makes them the defaults. */
export async function textBlueprintOf(files: CheckpointFiles, languages: Partial<NamedTask>): Promise<TextBlueprint> {
  const { framing, tokenizer } = await anyFamilyOf(files).text(files, languages);
  // A tokenizer that cannot be loaded is refused now, not at the first sentence.
  await loadTokenizer(tokenizer);
  const { source, target } = chooseTask({ id: files.name, framing }, languages);
  const sources = { [source]: framing.sources[source], ...framing.sources };
  const targets = { [target]: framing.targets[target], ...framing.targets };
  return { tokenizer, framing: { ...framing, sources, targets } };
}

type KindedBlueprint = (CausalBlueprint & { kind: "causal" }) | (EncoderBlueprint & { kind: "translate" | "masked" });

export async function blueprintOf(
  checkpoint: Checkpoint,
  languages: Partial<NamedTask>,
): Promise<TextBlueprint & KindedBlueprint> {
  const text = await textBlueprintOf(checkpoint, languages);
  const family = anyFamilyOf(checkpoint);
  const encoder: KindedBlueprint =
    family.task === "causal"
      ? { ...family.encoder(checkpoint), kind: family.task }
      : { ...family.encoder(checkpoint), kind: family.task };
  const { sources, targets, end } = text.framing;
  const special = [...Object.values(sources), ...Object.values(targets), end].flat();
  checkFit(checkpoint, encoder, Math.max(idCount(text.tokenizer), ...special.map((id) => id + 1)));
  return { ...text, ...encoder };
}
