# /// script
# requires-python = ">=3.11"
# # It needs an older transformers than the training does, so it has an environment of its own.
# dependencies = ["transformer-lens>=4.5,<5", "sentencepiece", "protobuf"]
# ///
"""The head sweep in TransformerLens, a pass a head, for `npm run bench -- peers`.

Loads the T5 of a line `{checkpoint, threads}`. Then answers each line `{clean, noisy}`, both `{ids, token}`, with
`{milliseconds, robustness}`.
"""

import json
import sys
import time
from contextlib import redirect_stdout
from importlib import import_module
from typing import Any

import torch
from torch import Tensor


@torch.inference_mode()
def robustness(bridge: Any, clean: Any, noisy: Any) -> Tensor:
    config = bridge.original_model.config

    def states(sentence: Any) -> Tensor:
        output = bridge.original_model.encoder(torch.tensor([sentence["ids"]]), output_hidden_states=True)
        return torch.cat(output.hidden_states)[1:, sentence["token"]]

    def without(layer: int, head: int) -> Tensor:
        def zero(contexts: Tensor, hook: Any) -> Tensor:
            return contexts.index_fill(2, torch.tensor(head), 0)

        with bridge.hooks(fwd_hooks=[(f"encoder_blocks.{layer}.attn.o.hook_in", zero)]):
            return states(noisy)[layer]

    right = states(clean)
    layers, heads = range(config.num_layers), range(config.num_heads)
    sweep = torch.stack([torch.stack([without(layer, head) for head in heads]) for layer in layers])
    first, second = (values - values.mean(-1, keepdim=True) for values in (sweep, right[:, None]))
    return 1 - torch.cosine_similarity(first, second, dim=-1).square()


def main() -> None:
    setup = json.loads(next(sys.stdin))
    with redirect_stdout(sys.stderr):
        bridge = import_module("transformer_lens").TransformerBridge.boot_transformers(
            setup["checkpoint"], device="cpu"
        )
    torch.set_num_threads(setup["threads"])
    print("null", flush=True)
    for request in map(json.loads, sys.stdin):
        started = time.perf_counter()
        values = robustness(bridge, request["clean"], request["noisy"]).tolist()
        print(json.dumps({"milliseconds": 1000 * (time.perf_counter() - started), "robustness": values}), flush=True)


if __name__ == "__main__":
    main()
