"""Batches of examples of like length, so that little of a step is padding."""

import itertools
import random
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Example = TypeVar("Example")

POOL_BATCHES = 32


def shuffled_batches(
    examples: Sequence[Example], length: Callable[[Example], int], size: int, seed: int, first_step: int = 0
) -> Iterator[Sequence[Example]]:
    """Epoch after epoch. Each leaves out the few examples that fill no batch, and other ones each time."""
    size = min(size, len(examples))
    per_epoch = len(examples) // size
    first_epoch, skipped = divmod(first_step, per_epoch)
    for epoch in itertools.count(first_epoch):
        draws = random.Random(f"{seed} {epoch}")
        order = draws.sample(examples, per_epoch * size)
        pools = [sorted(pool, key=length) for pool in chunks(order, size * POOL_BATCHES)]
        batches = [batch for pool in pools for batch in chunks(pool, size)]
        draws.shuffle(batches)
        yield from batches[skipped if epoch == first_epoch else 0 :]


def chunks(examples: Sequence[Example], size: int) -> list[Sequence[Example]]:
    return [examples[first : first + size] for first in range(0, len(examples), size)]


def within_tokens(
    examples: Sequence[Example], length: Callable[[Example], int], tokens: int
) -> list[Sequence[Example]]:
    """Groups that hold at most `tokens` with their padding, or else one example."""
    rest = sorted(examples, key=length, reverse=True)
    groups: list[Sequence[Example]] = []
    first = 0
    while first < len(rest):
        groups.append(rest[first : first + max(1, tokens // length(rest[first]))])
        first += len(groups[-1])
    return groups
