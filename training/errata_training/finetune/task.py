"""Learning to translate, as a task for the training loop."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from sacrebleu import corpus_bleu
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from ..corpus.batching import shuffled_batches, within_tokens
from ..translator.checkpoint import Checkpoint
from ..translator.examples import IGNORED_LABEL, Example
from ..translator.translate import checkpoint_settings, translate


@dataclass
class TranslationTask:
    checkpoint: Checkpoint
    training: Sequence[Example]
    development: Sequence[Example]
    batch_size: int
    piece_tokens: int
    seed: int
    # "bleu", or "loss", which costs no decoding.
    select: str
    save: Callable[[Path], None]

    @property
    def model(self) -> Any:
        return self.checkpoint.model

    def batches(self, first_step: int) -> Iterator[Sequence[Example]]:
        return shuffled_batches(self.training, Example.length, self.batch_size, self.seed, first_step)

    def weight(self, batch: Sequence[Example]) -> float:
        return sum(len(example.target) for example in batch)

    def pieces(self, share: Sequence[Example]) -> list[Sequence[Example]]:
        return within_tokens(share, Example.length, self.piece_tokens)

    def loss(self, model: nn.Module, piece: Sequence[Example]) -> Tensor:
        def padded(rows: list[list[int]], padding: int) -> Tensor:
            return pad_sequence([torch.tensor(row) for row in rows], True, padding).to(self.model.device)

        mean: Tensor = model(
            input_ids=padded([example.source for example in piece], self.checkpoint.tokenizer.pad_token_id),
            attention_mask=padded([[1] * len(example.source) for example in piece], 0),
            labels=padded([example.target for example in piece], IGNORED_LABEL),
            use_cache=False,
            return_dict=False,
        )[0]
        return mean * self.weight(piece)

    def evaluate(self) -> float:
        if self.select == "loss":
            total = sum(float(self.loss(self.model, piece)) for piece in self.pieces(self.development))
            return -total / self.weight(self.development)
        sources, references = zip(*(example.pair for example in self.development), strict=True)
        longest = max(map(Example.length, self.development))
        # Greedy, and a model that is early in its training may never stop by itself.
        greedy = {"num_beams": 1, "early_stopping": False, "length_penalty": 1.0, "max_length": longest + 16}
        settings = {**checkpoint_settings(self.checkpoint, self.checkpoint.target), **greedy}
        ids = translate(self.checkpoint, sources, settings, self.batch_size)
        hypotheses = self.checkpoint.tokenizer.batch_decode(ids, skip_special_tokens=True)
        return corpus_bleu(hypotheses, [references], force=True).score
