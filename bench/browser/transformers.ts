// A Worker that runs a stock encoder or decoder-only model on transformers.js.

import { expose } from "comlink";
import { tabulate } from "../../lib/base/arrays.ts";

/** As much of transformers.js as is used here. Its own types are installed only with the benchmark. */
interface Library {
  env: { backends: { onnx: { wasm: object } } };
  Tensor: new (type: "int64", data: BigInt64Array, shape: number[]) => object;
  PreTrainedModel: { from_pretrained(name: string, options: object): Promise<Encoder> };
}
type Encoder = (inputs: object) => Promise<Record<string, { data: Float32Array }>>;

export class TransformersPeer {
  private library!: Library;
  private encoder!: Encoder;
  private output!: Float32Array;

  async open(dtype: "fp32" | "q8", numThreads: number): Promise<void> {
    const address = (path: string): string => new URL(`/peers/${path}`, location.origin).href;
    const { env, PreTrainedModel } = (this.library = (await import(address("transformers.js"))) as Library);
    Object.assign(env, { allowLocalModels: true, allowRemoteModels: false, localModelPath: "/peers/" });
    Object.assign(env, { useBrowserCache: false, useWasmCache: false });
    const wasmPaths = { mjs: address("runtime.mjs"), wasm: address("runtime.wasm") };
    Object.assign(env.backends.onnx.wasm, { numThreads, wasmPaths });
    this.encoder = await PreTrainedModel.from_pretrained("encoder", { dtype, device: "wasm" });
  }

  /** One padded batch, already tokenized. */
  async encode(sentences: number[][]): Promise<void> {
    const tokens = Math.max(...sentences.map(({ length }) => length));
    const padded = (rows: number[][]): object =>
      new this.library.Tensor(
        "int64",
        BigInt64Array.from(rows.flatMap((row) => tabulate(tokens, (token) => BigInt(row[token] ?? 0)))),
        [rows.length, tokens],
      );
    const inputs = { input_ids: padded(sentences), attention_mask: padded(sentences.map((ids) => ids.map(() => 1))) };
    const outputs = await this.encoder(inputs);
    this.output = (outputs.logits ?? outputs.last_hidden_state).data;
  }

  /** Of the last batch: an encoder's last state, or a decoder-only model's logits. */
  lastOutput(): number[] {
    return [...this.output];
  }
}

expose(new TransformersPeer());
