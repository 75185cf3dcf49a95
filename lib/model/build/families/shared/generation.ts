import { z } from "zod";
import { MAX_TOKENS } from "../../../../base/limits.ts";
import { parseJson, parseWith } from "../../../../base/parse.ts";
import { type CheckpointFiles, readConfig } from "../../../checkpoint/checkpoint.ts";
import type { DecoderManifest, Generation } from "../../../pack/decoder-manifest.ts";
import type { Framing } from "../../../pack/manifest.ts";

const FILE = "generation_config.json";

const whole = z.int().nonnegative();
const oneOrMore = z.union([whole.transform((id) => [id]), z.array(whole).min(1)]);

/** transformers writes null for a setting that is not set. */
const settingsSchema = z.object({
  decoder_start_token_id: whole.nullish(),
  bos_token_id: whole.nullish(),
  eos_token_id: oneOrMore.nullish(),
  forced_bos_token_id: whole.nullish(),
  forced_eos_token_id: oneOrMore.nullish(),
  num_beams: z.int().positive().nullish(),
  min_length: whole.nullish(),
  min_new_tokens: whole.nullish(),
  max_length: z.int().min(2).nullish(),
  max_new_tokens: z.int().positive().nullish(),
  length_penalty: z.number().nullish(),
  early_stopping: z.union([z.boolean(), z.literal("never")]).nullish(),
  bad_words_ids: z.array(z.array(whole).min(1)).nullish(),
  suppress_tokens: z.array(whole).nullish(),
  no_repeat_ngram_size: whole.nullish(),
  repetition_penalty: z.number().positive().nullish(),
  renormalize_logits: z.boolean().nullish(),
});

const configSchema = settingsSchema.extend({ task_specific_params: z.record(z.string(), z.unknown()).nullish() });

type Settings = z.infer<typeof settingsSchema>;

function toGeneration(settings: Settings, config: Settings, framing: Framing, positions: number): Generation {
  const ends = settings.eos_token_id ?? framing.end;
  // With no limit given, transformers stops at 20 tokens, which is too few for a sentence.
  const maxLength = settings.max_new_tokens ? settings.max_new_tokens + 1 : (settings.max_length ?? MAX_TOKENS);
  const badWords = (settings.bad_words_ids ?? []).filter((run) => run.length > 1 || !ends.includes(run[0]));
  return {
    start: settings.decoder_start_token_id ?? config.decoder_start_token_id ?? settings.bos_token_id ?? 0,
    ends,
    beams: settings.num_beams ?? 1,
    minLength: settings.min_new_tokens ? settings.min_new_tokens + 1 : (settings.min_length ?? 0),
    // The last token is never read, so it needs no position.
    maxLength: Math.min(maxLength, positions + 1),
    lengthPenalty: settings.length_penalty ?? 1,
    earlyStopping: settings.early_stopping ?? false,
    forcedFirst: settings.forced_bos_token_id ?? undefined,
    forcedLast: settings.forced_eos_token_id?.[0],
    banned: [...badWords, ...(settings.suppress_tokens ?? []).map((id) => [id])],
    noRepeatSize: settings.no_repeat_ngram_size ?? 0,
    repetitionPenalty: settings.repetition_penalty ?? 1,
    renormalize: settings.renormalize_logits ?? false,
  };
}

/** From generation_config.json, or config.json in an older checkpoint. T5 adds settings for each translation task. */
export async function readGeneration(
  files: CheckpointFiles,
  framing: Framing,
  positions = Infinity,
): Promise<Pick<DecoderManifest, "generation" | "generationByTarget">> {
  const config = readConfig(configSchema, files);
  const what = `The ${FILE} of ${files.name}`;
  const base = files.hasFile(FILE)
    ? parseWith(settingsSchema, parseJson(await files.readFile(FILE), what), what)
    : config;
  const generationByTarget: Record<string, Generation> = {};
  for (const [task, values] of Object.entries(config.task_specific_params ?? {})) {
    const target = /^translation_[a-z]+_to_([a-z]+)$/.exec(task)?.[1];
    if (!target) continue;
    const own = parseWith(settingsSchema, values, `The task ${task} in the config.json of ${files.name}`);
    generationByTarget[target] = toGeneration({ ...base, ...own }, config, framing, positions);
  }
  return { generation: toGeneration(base, config, framing, positions), generationByTarget };
}
