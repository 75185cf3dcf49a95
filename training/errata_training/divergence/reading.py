"""Runs the encoder over sentences, and pools its token states into word states."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from ..corpus.tagged_lines import Side, Span

Pair = tuple[Side, Side]


@dataclass(frozen=True)
class Reading:
    words: Tensor  # [layers, words, width]
    embedding: Tensor  # [width]


def tokens_of_words(words: Sequence[Span], tokens: Sequence[Span]) -> list[list[int]]:
    """The same rule as `tokensOfWords` in lib/model/tokenizer/word-tokens.ts."""
    owned: list[list[int]] = [[] for _ in words]
    word = 0
    for token, (start, end) in enumerate(tokens):
        while word < len(words) and words[word][1] <= start:
            word += 1
        for owner in range(word, len(words)):
            if owner > word and words[owner][0] >= end:
                break
            owned[owner].append(token)
    for index, own in enumerate(owned):
        if not own:
            own.append(owned[index - 1][-1] if index else 0)
    return owned


def in_fp32(beside: Tensor) -> torch.autocast:
    """Only the encoder may run in 16 bits: a sharp softmax over cosines needs more digits."""
    return torch.autocast(beside.device.type, enabled=False)


def word_states(side: Side, states: Tensor, encoding: Any, sequence: int = 0) -> Tensor:
    """From [layers, tokens, width] to [layers, words, width]. Special tokens belong to no word."""
    positions = [position for position, owner in enumerate(encoding.sequence_ids) if owner == sequence]
    offsets = encoding.offsets
    means = torch.zeros(len(side.words), len(offsets))
    if positions:
        for word, own in enumerate(tokens_of_words(side.spans(), [offsets[position] for position in positions])):
            means[word, [positions[token] for token in own]] = 1 / len(own)
    with in_fp32(states):
        return means.to(states) @ states


def run_encoder(encoder: Any, batch: Any, layers: Sequence[int]) -> Tensor:
    """[sentences, layers, tokens, width]"""
    states = encoder(**batch.to(encoder.device), output_hidden_states=True).hidden_states
    return torch.stack([states[layer] for layer in layers], dim=1).float()


def read_apart(encoder: Any, tokenizer: Any, sides: Sequence[Side], layers: Sequence[int]) -> list[Reading]:
    """The embedding is the mean of the last layer over all tokens, as sentence-transformers takes it."""
    batch = tokenizer([side.text for side in sides], padding=True, return_tensors="pt")
    states = run_encoder(encoder, batch, [*layers, -1])
    return [
        Reading(word_states(side, own[:-1], encoding), own[-1, mask.bool()].mean(0))
        for side, encoding, own, mask in zip(sides, batch.encodings, states, batch.attention_mask, strict=True)
    ]


def read_joined(encoder: Any, tokenizer: Any, pairs: Sequence[Pair]) -> list[tuple[Reading, Reading]]:
    """Of the last layer. Both sides have the first token's state as their embedding."""
    sources, targets = ([pair[side].text for pair in pairs] for side in (0, 1))
    batch = tokenizer(sources, targets, padding=True, return_tensors="pt")
    return [
        (
            Reading(word_states(source, own, encoding, 0), own[0, 0]),
            Reading(word_states(target, own, encoding, 1), own[0, 0]),
        )
        for (source, target), encoding, own in zip(
            pairs, batch.encodings, run_encoder(encoder, batch, [-1]), strict=True
        )
    ]
