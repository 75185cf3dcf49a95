"""The method in PyTorch, written for plainness, not speed. Errata's own engine is tested against it."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from ..stack import Head, Stack
from .causal import CausalModel


@dataclass(frozen=True)
class Pair:
    """Two sentences that differ in one word, which has a space on each side."""

    clean: str
    noisy: str
    mask: Sequence[Head] = ()


@dataclass(frozen=True)
class Pass:
    states: Tensor  # state, token, width
    attention: Tensor  # layer, head, query, key
    layer_inputs: list[tuple[Any, Any]]


def distance(a: Tensor, b: Tensor) -> Tensor:
    """1 - CKA for single words, with the hidden dimensions as observations: 1 - r²."""
    a, b = (x.double() - x.double().mean(-1, keepdim=True) for x in (a, b))
    return 1 - torch.cosine_similarity(a, b, dim=-1).square()


@torch.no_grad()
def encode(checkpoint: Stack, ids: list[int]) -> Pass:
    layer_inputs: list[tuple[Any, Any]] = []
    with ExitStack() as hooks:
        for layer in checkpoint.layers:
            hook = layer.register_forward_pre_hook(lambda _, *call: layer_inputs.append(call), with_kwargs=True)
            hooks.enter_context(hook)
        output = checkpoint.encoder(torch.tensor([ids]), output_hidden_states=True, output_attentions=True)
    return Pass(torch.cat(output.hidden_states), torch.cat(output.attentions), layer_inputs)


@torch.no_grad()
def without_head(checkpoint: Stack, whole: Pass, layer: int, head: int) -> Tensor:
    """A layer's output, token by width, from the same input but with one head zeroed."""
    args, kwargs = whole.layer_inputs[layer - 1]
    with checkpoint.masked([(layer, head)]):
        output = checkpoint.layers[layer - 1](*args, **kwargs)
    states: Tensor = (output[0] if isinstance(output, tuple) else output)[0]
    return checkpoint.final_norm(states) if layer == len(checkpoint.layers) else states


def error_tokens(checkpoint: Stack, sentence: str, other: str) -> list[int]:
    """The positions of the first word in which `sentence` differs from `other`."""
    words = sentence.split(" ")
    error = next(index for index, (a, b) in enumerate(zip(words, other.split(" "), strict=True)) if a != b)
    start, end = (checkpoint.end_of(" ".join(words[:count])) for count in (error, error + 1))
    return list(range(start, end))


def analyze(checkpoint: Stack, pair: Pair) -> dict[str, Any]:
    """In the form that lib/sentence/reference.ts reads. The mask applies to the noisy sentence only."""
    ids, clean_ids = checkpoint.ids(pair.noisy), checkpoint.ids(pair.clean)
    tokens = error_tokens(checkpoint, pair.noisy, pair.clean)
    clean_word = encode(checkpoint, clean_ids).states[:, error_tokens(checkpoint, pair.clean, pair.noisy)[-1]]
    layers, heads = range(1, len(checkpoint.layers) + 1), range(1, checkpoint.heads + 1)
    with checkpoint.masked(pair.mask):
        noisy = encode(checkpoint, ids)
        rows = [without_head(checkpoint, noisy, layer, head)[tokens[-1]] for layer in layers for head in heads]
    sweep = torch.stack(rows).reshape(len(layers), len(heads), -1)
    noisy_word = noisy.states[:, tokens[-1]]
    numbers = {
        "states": noisy.states,
        "attention": noisy.attention[:, :, tokens].mean(2),
        "withoutHead": sweep,
        "distance": distance(noisy_word, clean_word),
        "influence": distance(sweep, noisy_word[1:, None]),
        "robustness": distance(sweep, clean_word[1:, None]),
    }
    if isinstance(checkpoint, CausalModel):
        numbers["surprisal"] = checkpoint.surprisals(ids, noisy.states[-1])
    return {
        "clean": pair.clean,
        "noisy": pair.noisy,
        "mask": [{"layer": layer, "head": head} for layer, head in pair.mask],
        "ids": ids,
        "cleanIds": clean_ids,
        "errorTokens": tokens,
        **{name: values.double().round(decimals=6).tolist() for name, values in numbers.items()},
    }
