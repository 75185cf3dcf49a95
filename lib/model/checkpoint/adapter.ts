import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { parseWith } from "../../base/parse.ts";
import { type Checkpoint, type LazyTensor, readTensor } from "./checkpoint.ts";

/** A LoRA adapter as peft saves it. */
export interface Adapter {
  /** For messages. */
  name: string;
  /** What peft recorded: a hub id or a path. */
  base?: string;
  /** What multiplies the product of two factors of this rank. */
  scale(rank: number): number;
  tensors: Map<string, LazyTensor>;
}

const REMEDY = "Merge it with peft's merge_and_unload, and add the whole model.";

const configSchema = z.looseObject({
  peft_type: z.string(),
  base_model_name_or_path: z.string().nullish(),
  lora_alpha: z.number().default(8),
  use_rslora: z.boolean().nullish(),
  init_lora_weights: z.union([z.boolean(), z.string()]).nullish(),
});

/** The named initialisations that leave the base's weights as they were. Others, such as PiSSA, move a part of them. */
const PLAIN_STARTS = ["gaussian", "eva", "orthogonal", "mica", "nora"];

/** Settings under which the weight is not simply the base's plus one scaled product. */
const UNSUPPORTED = [
  "alpha_pattern",
  "alora_invocation_tokens",
  "arrow_config",
  "fan_in_fan_out",
  "kasa_config",
  "layer_replication",
  "use_bdlora",
  "use_dora",
  "use_qalora",
];

const isSet = (value: unknown): boolean =>
  Boolean(value) && (typeof value !== "object" || Object.keys(value!).length > 0);

export function parseAdapter(name: string, json: unknown, tensors: Adapter["tensors"]): Adapter {
  const config = parseWith(configSchema, json, `The adapter_config.json of ${name}`);
  if (config.peft_type !== "LORA") throw new UserError(`${name} is a ${config.peft_type} adapter, not LoRA. ${REMEDY}`);
  const start = config.init_lora_weights;
  if (typeof start === "string" && !PLAIN_STARTS.includes(start.toLowerCase())) {
    throw new UserError(
      `${name} uses ${start} to initialise its weights, which may have changed the base's. Errata merges only the ` +
        `default initialisation and ${PLAIN_STARTS.join(", ")}. ${REMEDY}`,
    );
  }
  const setting = UNSUPPORTED.find((key) => isSet(config[key]));
  if (setting) throw new UserError(`${name} uses ${setting}, which Errata cannot merge. ${REMEDY}`);
  const scale = (rank: number): number => config.lora_alpha / (config.use_rslora ? Math.sqrt(rank) : rank);
  return { name, base: config.base_model_name_or_path ?? undefined, scale, tensors };
}

/** A file may hold a model's tensors with or without the name of the model inside its wrapper. */
function storedName({ tensors }: Checkpoint, name: string): string | undefined {
  const bare = name.replace(/^(model|bert|roberta)\./, "");
  return ["", "model.", "bert.", "roberta."].map((wrapper) => wrapper + bare).find((spelled) => tensors.has(spelled));
}

/** `weight + scale × up × down`, a part at a time. */
function merged(weight: LazyTensor, down: LazyTensor, up: LazyTensor, scale: number): LazyTensor {
  const [rank, columns] = down.shape;
  async function read(first: number, count: number): Promise<Float32Array> {
    const [values, { data: a }, { data: b }] = await Promise.all([
      weight.read(first, count),
      readTensor(down),
      readTensor(up),
    ]);
    const sums = Float64Array.from(values);
    for (let row = Math.floor(first / columns); row * columns < first + count; row++) {
      const offset = row * columns - first;
      const [from, to] = [Math.max(0, -offset), Math.min(columns, count - offset)];
      for (let k = 0; k < rank; k++) {
        const factor = scale * b[row * rank + k];
        for (let column = from; column < to; column++) sums[offset + column] += factor * a[k * columns + column];
      }
    }
    return Float32Array.from(sums);
  }
  return { shape: weight.shape, read };
}

/** The checkpoint with the adapter's products added to its weights. Refuses an adapter that does not fit it. */
export function withAdapter(base: Checkpoint, adapter: Adapter): Checkpoint {
  const tensors = new Map(base.tensors);
  for (const [key, factor] of adapter.tensors) {
    const [, module, side] = /^base_model\.model\.(.+)\.lora_([AB])\.weight$/.exec(key) ?? [];
    const other = adapter.tensors.get(`base_model.model.${module}.lora_${side === "A" ? "B" : "A"}.weight`);
    if (!other) throw new UserError(`${adapter.name} holds ${key}, which is not one of a pair of factors. ${REMEDY}`);
    if (side === "B") continue;
    const name = storedName(base, `${module}.weight`);
    const weight = name && base.tensors.get(name);
    const [[rank, columns], [rows, otherRank]] = [factor.shape, other.shape];
    if (!weight || String(weight.shape) !== String([rows, columns]) || rank !== otherRank) {
      const found = weight ? `there it is ${weight.shape.join(" × ")}` : "that has no such matrix";
      throw new UserError(
        `${adapter.name} is an adapter for another base than ${base.name}: it changes ${module}, of ` +
          `${rows} × ${columns}, but ${found}.`,
      );
    }
    tensors.set(name, merged(weight, factor, other, adapter.scale(rank)));
  }
  if (adapter.tensors.size === 0) throw new UserError(`${adapter.name} holds no weights.`);
  const keepsDecoder = [...adapter.tensors.keys()].every((key) => /^base_model\.model\.(model\.)?encoder\./.test(key));
  return { ...base, tensors, keepsDecoder };
}
