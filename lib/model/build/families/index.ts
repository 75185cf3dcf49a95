import { z } from "zod";
import { chooseDirection } from "../../framing.ts";
import { UserError } from "../../../base/errors.ts";
import { loadTokenizer } from "../../tokenizer/tokenizer.ts";
import { type Checkpoint, type CheckpointFiles, readConfig } from "../../checkpoint/checkpoint.ts";
import { bart } from "./bart.ts";
import { BERT_KINDS } from "./bert.ts";
import type { EncoderBlueprint, Family, Languages, TextBlueprint } from "./family.ts";
import { checkFit } from "./shared/fit.ts";
import { m2m100 } from "./m2m100.ts";
import { marian } from "./marian.ts";
import { mbart } from "./mbart.ts";
import { t5 } from "./t5.ts";
import { idCount } from "./shared/tokenizer-files.ts";

/** By the `model_type` of config.json. */
const FAMILIES = new Map<string, Family>([
  ["marian", marian],
  ["m2m_100", m2m100],
  ["mbart", mbart],
  ["bart", bart],
  ["t5", t5],
]);

export function familyOf(files: CheckpointFiles): Family {
  const type = readConfig(z.object({ model_type: z.string() }), files).model_type;
  const family = FAMILIES.get(type);
  if (family) return family;
  if (BERT_KINDS.has(type)) {
    throw new UserError(
      `${files.name} is a "${type}" model, which does not translate. It can filter a corpus: see errata diverge filter --help.`,
    );
  }
  const known = [...FAMILIES.keys()].join(", ");
  throw new UserError(
    `${files.name} is a "${type}" model, which Errata cannot read. Choose one of these types: ${known}.`,
  );
}

/** The tokenizer and the languages, with the wanted ones first, which makes them the defaults. */
export async function textBlueprintOf(files: CheckpointFiles, languages: Languages): Promise<TextBlueprint> {
  const { framing, tokenizer } = await familyOf(files).text(files, languages);
  // A tokenizer that cannot be loaded is refused now, not at the first sentence.
  await loadTokenizer(tokenizer);
  const { source, target } = chooseDirection({ id: files.name, framing }, languages);
  const sources = { [source]: framing.sources[source], ...framing.sources };
  const targets = { [target]: framing.targets[target], ...framing.targets };
  return { tokenizer, framing: { ...framing, sources, targets } };
}

export async function blueprintOf(
  checkpoint: Checkpoint,
  languages: Languages,
): Promise<TextBlueprint & EncoderBlueprint> {
  const text = await textBlueprintOf(checkpoint, languages);
  const encoder = familyOf(checkpoint).encoder(checkpoint);
  const { sources, targets, end } = text.framing;
  const special = [...Object.values(sources), ...Object.values(targets), end].flat();
  checkFit(checkpoint, encoder, Math.max(idCount(text.tokenizer), ...special.map((id) => id + 1)));
  return { ...text, ...encoder };
}
