"""A study as the paper's code runs it, for `npm run bench -- study`: in batches, with each layer rerun once a head."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

import torch
from torch import Tensor

from ..corpus.batching import chunks
from ..reference.method import distance
from ..stack import Stack
from .timing import answer_timed

BATCH_SENTENCES = 32

# `ids`, and the `token` that stands for the error word.
Sentence = dict[str, Any]


def encode(checkpoint: Stack, batch: Sequence[Sentence]) -> tuple[Tensor, list[tuple[Any, Any]]]:
    """The words' states, by state and sentence, and what each layer was called with."""
    calls: list[tuple[Any, Any]] = []
    inputs = checkpoint.tokenizer.pad({"input_ids": [sentence["ids"] for sentence in batch]}, return_tensors="pt")
    with ExitStack() as hooks:
        for layer in checkpoint.layers:
            hooks.enter_context(layer.register_forward_pre_hook(lambda _, *call: calls.append(call), with_kwargs=True))
        states = checkpoint.encoder(**inputs, output_hidden_states=True).hidden_states
    return torch.stack([words_of(state, batch) for state in states]), calls


def words_of(states: Tensor, batch: Sequence[Sentence]) -> Tensor:
    return states[range(len(batch)), [sentence["token"] for sentence in batch]]


@torch.inference_mode()
def mean_gain(checkpoint: Stack, pairs: list[dict[str, Sentence]]) -> Tensor:
    """Layer by head."""
    total = torch.zeros(len(checkpoint.layers), checkpoint.heads, dtype=torch.float64)
    for batch in chunks(sorted(pairs, key=lambda pair: len(pair["noisy"]["ids"])), BATCH_SENTENCES):
        sentences = [pair["noisy"] for pair in batch]
        clean, _ = encode(checkpoint, [pair["clean"] for pair in batch])
        noisy, calls = encode(checkpoint, sentences)
        for layer, (args, kwargs) in enumerate(calls, 1):
            for head in range(1, checkpoint.heads + 1):
                with checkpoint.masked([(layer, head)]):
                    words = words_of(checkpoint.layers[layer - 1](*args, **kwargs)[0], sentences)
                words = checkpoint.final_norm(words) if layer == len(calls) else words
                gains = distance(words, clean[layer]) - distance(noisy[layer], clean[layer])
                total[layer - 1, head - 1] += gains.sum()
    return total / len(pairs)


if __name__ == "__main__":
    answer_timed("gain", lambda checkpoint, request: mean_gain(checkpoint, request["pairs"]))
