"""The layers that Errata analyses, behind one face for translators, decoder-only models and BERTs."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

# A layer and a head, both counted from 1.
Head = tuple[int, int]


class Stack(ABC):
    model: Any
    tokenizer: Any
    encoder: Any  # the part of the model that gives the states
    heads: int
    layers: list[nn.Module]
    projections: list[nn.Module]  # each reads the outputs of its layer's heads
    feed_forwards: list[nn.Module]
    final_norm: nn.Module
    end_tokens = 1  # how many special tokens follow a sentence

    @abstractmethod
    def ids(self, text: str) -> list[int]:
        """With the special tokens."""

    def end_of(self, text: str) -> int:
        """The position after a text's last subword."""
        return len(self.ids(text)) - self.end_tokens

    @contextmanager
    def masked(self, mask: Sequence[Head]) -> Iterator[None]:
        """Zeroes the output of these heads, before their layer's output projection."""

        def zero(head: int, _: nn.Module, inputs: tuple[Tensor]) -> Tensor:
            by_head = inputs[0].clone().unflatten(-1, (self.heads, -1))
            by_head[..., head - 1, :] = 0
            return torch.flatten(by_head, -2)

        with ExitStack() as hooks:
            for layer, head in mask:
                hooks.enter_context(self.projections[layer - 1].register_forward_pre_hook(partial(zero, head)))
            yield
