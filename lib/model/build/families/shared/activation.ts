import { z } from "zod";
import type { Network } from "../../../pack/manifest.ts";

const BY_NAME = {
  relu: "relu",
  gelu: "gelu",
  gelu_new: "tanhGelu",
  gelu_fast: "tanhGelu",
  gelu_pytorch_tanh: "tanhGelu",
  silu: "silu",
  swish: "silu",
} satisfies Record<string, Network["activation"]>;

/** From the name that transformers gives an activation to ours. */
export const activationSchema = z
  .enum(Object.keys(BY_NAME) as (keyof typeof BY_NAME)[])
  .transform((name): Network["activation"] => BY_NAME[name]);
