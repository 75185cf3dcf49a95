import { UserError } from "../../../../base/errors.ts";
import { counted } from "../../../../base/format.ts";
import type { Checkpoint } from "../../../checkpoint/checkpoint.ts";
import type { EncoderBlueprint } from "../family.ts";

/** Refuses weights that have more layers than their config, or fewer embeddings than their tokenizer has `ids`. */
export function checkFit({ name, tensors }: Checkpoint, { network, embeddings }: EncoderBlueprint, ids: number): void {
  const { layers } = network;
  const stack = network.causal ? "(^|\\.)(h|layers)" : "encoder\\.(layers?|block)";
  const surplus = [...tensors.keys()].find((tensor) => new RegExp(`${stack}\\.${layers}\\.`).test(tensor));
  if (surplus) {
    throw new UserError(
      `${name} has ${surplus}, but its config.json gives ${network.causal ? "it" : "the encoder"} ${counted(layers, "layer")}. Use the config.json that was saved with these weights.`,
    );
  }
  const [rows] = embeddings.shape;
  if (ids > rows) {
    throw new UserError(
      `The tokenizer of ${name} has ${ids} ids, but the model has embeddings for ${rows}. ` +
        "Use the tokenizer files that it was trained with.",
    );
  }
}
