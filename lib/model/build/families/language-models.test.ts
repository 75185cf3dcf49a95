import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { scratchFolder } from "../../../../testing/cli.ts";
import { largestDifference } from "../../../../testing/numbers.ts";
import {
  TINY_CAUSAL_MODELS,
  TINY_LANGUAGE_MODELS,
  tinyFolder,
  tinyLanguageExpected,
} from "../../../../testing/tiny-models.ts";
import { row } from "../../../base/matrix.ts";
import { openSetup } from "../../../sentence/node/open.ts";
import { compareWithReference } from "../../../sentence/reference.ts";
import { openCheckpoint } from "../../checkpoint/node/checkpoint-folder.ts";
import { writeSafetensors } from "../../checkpoint/node/safetensors.ts";
import { addPack } from "../../node/add-pack.ts";
import { ModelFolder } from "../../node/model-folder.ts";
import { blueprintOf } from "./index.ts";

// The expected values are written by training/errata_training/fixtures/expected.py.

const models = new ModelFolder(scratchFolder(afterAll));
const copies = scratchFolder(afterAll);
const open = (name) => openCheckpoint(tinyFolder(name), name, "1");

function copyOf(name, id) {
  cpSync(tinyFolder(name), join(copies, id), { recursive: true });
  return join(copies, id);
}

describe.each(TINY_LANGUAGE_MODELS)("%s", async (name) => {
  const { cases, variants } = await tinyLanguageExpected(name);

  async function differencesAt(precision) {
    await addPack(tinyFolder(name), { models, precision });
    const { model, task } = await openSetup({ model: name, models, precision });
    const results = [];
    for (const reference of cases) results.push((await compareWithReference(model, task, reference)).differences);
    expect(results.filter(Boolean)).toHaveLength(2);
    return results;
  }

  it("gives PyTorch's ids, states, attention, sweep and any surprisal at fp32", async () => {
    for (const differences of await differencesAt("fp32")) {
      expect("surprisal" in differences).toBe(TINY_CAUSAL_MODELS.includes(name));
      for (const [measure, value] of Object.entries(differences)) expect(value, measure).toBeLessThan(1e-4);
    }
  });

  it("gives its distances within 0.02 at 8 bits, and any surprisal within 0.1 nats", async () => {
    for (const { distance, surprisal = 0 } of await differencesAt("int8")) {
      expect(distance).toBeLessThan(0.02);
      expect(surprisal).toBeLessThan(0.1);
    }
  });

  it.each(Object.keys(variants))("follows its config: %s", async (variant) => {
    const { config, ids, lastState, surprisal } = variants[variant];
    const id = `${name}-${Object.keys(variants).indexOf(variant)}`;
    const folder = copyOf(name, id);
    writeFileSync(join(folder, "config.json"), JSON.stringify(config));
    await addPack(folder, { models, precision: "fp32" });
    const { model } = await openSetup({ model: id, models, precision: "fp32" });
    const state = (await model.encoder.encode([{ ids }]))[0].states.at(-1);
    expect(largestDifference(row(state, ids.length - 1), lastState)).toBeLessThan(1e-4);
    const [ours] = await model.predictor.surprisals([{ ids, state }]);
    expect(largestDifference(ours.slice(1), surprisal)).toBeLessThan(1e-4);
  });
});

it("keeps one table where a checkpoint stores a tied one twice", async () => {
  const { tensors } = await open("tiny-qwen3");
  const folder = copyOf("tiny-qwen3", "twice");
  tensors.set("lm_head.weight", tensors.get("model.embed_tokens.weight"));
  await writeSafetensors(join(folder, "model.safetensors"), tensors);
  const stages = [];
  await addPack(folder, { models, precision: "fp32", onProgress: ({ stage }) => stages.push(stage) });
  const { embeddings, prediction } = await models.manifest("twice", "fp32");
  expect(prediction.output.table).toEqual(embeddings);
  expect(stages).not.toContain("Building the fp32 output");
});

const yarn = { rope_type: "yarn", factor: 2 };

it.each([
  ["tiny-gpt2", { scale_attn_by_inverse_layer_idx: true }, "scale_attn_by_inverse_layer_idx"],
  ["tiny-gpt2", { add_cross_attention: true }, "add_cross_attention"],
  ["tiny-gpt2", { activation_function: "quick_gelu" }, "activation_function"],
  ["tiny-gpt2", { pruned_heads: { 0: [1] } }, "pruned_heads"],
  ["tiny-gpt2", { bos_token_id: null, eos_token_id: null }, "neither bos_token_id nor eos_token_id"],
  ["tiny-gpt2", { n_layer: 1 }, "gives it 1 layer"],
  ["tiny-llama", { is_causal: false }, "is_causal"],
  ["tiny-llama", { quantization_config: { quant_method: "gptq" } }, "quantization_config"],
  ["tiny-llama", { rope_interleaved: true }, "rope_interleaved"],
  ["tiny-llama", { rope_parameters: { rope_type: "longrope", short_factor: [1, 1, 1, 1] } }, '"longrope"'],
  ["tiny-llama", { rope_scaling: { type: "su" } }, '"su"'],
  ["tiny-llama", { rope_parameters: { ...yarn, mscale: 2, mscale_all_dim: 1 } }, "mscale"],
  ["tiny-llama", { rope_parameters: { full_attention: yarn } }, "full_attention"],
  ["tiny-llama", { rope_scaling: { type: "dynamic", factor: 2 }, max_position_embeddings: 16 }, '"dynamic"'],
  ["tiny-llama", { partial_rotary_factor: 0.5 }, "partial_rotary_factor"],
  ["tiny-llama", { rope_parameters: { partial_rotary_factor: 0.5 } }, "partial_rotary_factor"],
  ["tiny-llama", { num_key_value_heads: 3 }, "num_key_value_heads"],
  ["tiny-llama", { tie_word_embeddings: false }, "lm_head.weight"],
  ["tiny-qwen2", { use_sliding_window: true, sliding_window: 3 }, "use_sliding_window"],
  ["tiny-mistral", { layer_types: ["sliding_attention", "full_attention"] }, "layer_types"],
  ["tiny-neox", { hidden_act: "mish" }, "hidden_act"],
  ["tiny-bert", { position_embedding_type: "relative_key" }, "position_embedding_type"],
  ["tiny-bert", { is_decoder: true }, "is_decoder"],
  ["tiny-roberta", { pad_token_id: 0 }, "pad_token_id"],
])("refuses %s with %j by name", async (name, changes, named) => {
  const checkpoint = await open(name);
  await expect(blueprintOf({ ...checkpoint, config: { ...checkpoint.config, ...changes } }, {})).rejects.toMatchObject({
    name: "UserError",
    message: expect.stringContaining(named),
  });
});
