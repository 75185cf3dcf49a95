"""Times the reference's analysis of one pair after another, for `npm run bench -- peers language-model`."""

import torch
from torch import Tensor

from ..reference.method import Pair, distance, encode, error_tokens, without_head
from ..stack import Stack
from .timing import answer_timed


@torch.inference_mode()
def robustness(checkpoint: Stack, pair: Pair, whole_passes: bool) -> Tensor:
    """Layer by head. Masking a head costs a pass of the whole encoder, or else only of that head's layer."""
    ids = checkpoint.ids(pair.noisy)
    token = error_tokens(checkpoint, pair.noisy, pair.clean)[-1]
    clean_token = error_tokens(checkpoint, pair.clean, pair.noisy)[-1]
    clean, noisy = encode(checkpoint, checkpoint.ids(pair.clean)), encode(checkpoint, ids)

    def masked_state(layer: int, head: int) -> Tensor:
        if not whole_passes:
            return without_head(checkpoint, noisy, layer, head)[token]
        with checkpoint.masked([(layer, head)]):
            state: Tensor = checkpoint.encoder(torch.tensor([ids]), output_hidden_states=True).hidden_states[layer]
        return state[0, token]

    layers, heads = range(1, len(checkpoint.layers) + 1), range(1, checkpoint.heads + 1)
    sweep = torch.stack([torch.stack([masked_state(layer, head) for head in heads]) for layer in layers])
    return distance(sweep, clean.states[1:, clean_token, None])


if __name__ == "__main__":
    answer_timed(
        "robustness",
        lambda checkpoint, asked: robustness(checkpoint, Pair(asked["clean"], asked["noisy"]), asked["wholePasses"]),
    )
