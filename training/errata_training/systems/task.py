"""A system, as a task for the training loop."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from ..corpus.batching import within_tokens
from ..translator.examples import IGNORED_LABEL
from .definitions import Marks
from .examples import Example, example_of
from .network import Network
from .pool import Pool


@dataclass
class SystemTask:
    model: Network
    marks: Marks
    pool: Pool
    development: Sequence[Example]
    batch_size: int
    max_tokens: int
    piece_tokens: int
    label_smoothing: float
    seed: int
    save: Callable[[Path], None]

    def batches(self, first_step: int) -> Iterator[Sequence[Example]]:
        for pairs in self.pool.batches(self.batch_size, self.seed, first_step):
            yield [example_of(self.model.checkpoint, self.marks, pair, self.max_tokens) for pair in pairs]

    def weight(self, batch: Sequence[Example]) -> float:
        return sum(len(example.target) for example in batch)

    def pieces(self, share: Sequence[Example]) -> list[Sequence[Example]]:
        return within_tokens(share, Example.length, self.piece_tokens)

    def loss(self, model: nn.Module, piece: Sequence[Example]) -> Tensor:
        tokens, tags = model(piece)
        loss = self._summed(tokens, [example.target for example in piece], self.label_smoothing)
        if tags is None:
            return loss
        return loss + self._summed(tags, [[IGNORED_LABEL, *example.target_tags[:-1]] for example in piece])

    def evaluate(self) -> float:
        """The mean log-probability of the tokens alone, so that all five systems are chosen alike."""
        total = sum(
            float(self._summed(self.model(piece)[0], [example.target for example in piece]))
            for piece in self.pieces(self.development)
        )
        return -total / self.weight(self.development)

    def _summed(self, logits: Tensor, labels: list[list[int]], smoothing: float = 0) -> Tensor:
        wanted = self.model.padded(labels, IGNORED_LABEL).flatten()
        return cross_entropy(logits.flatten(0, 1), wanted, reduction="sum", label_smoothing=smoothing)
