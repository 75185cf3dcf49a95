"""What the shared loop needs to train the tagger."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..corpus.batching import chunks, shuffled_batches, within_tokens
from .calibration import best_threshold, calibrate
from .heads import Evidence, Logits
from .model import Tagger
from .reading import Pair, in_fp32
from .synthetic import Family, Labelled

MARGIN = 1
PAIR_WEIGHT = 0.25
# One family in this many also lends its source to another's target, which costs no pass of the encoder.
UNRELATED_EVERY = 4
# What is in memory at once, in words of equivalent pairs.
PIECE_WORDS = 1024
EVALUATED_AT_ONCE = 16
REMEMBERED_BYTES = 2**30


class Remembering(nn.Module):
    """An encoder with no adapter never changes, and is nearly all of a step's work. So its evidence is kept."""

    def __init__(self, tagger: Tagger) -> None:
        super().__init__()
        self.tagger = tagger
        self.kept: dict[Pair, list[Evidence]] = {}
        self.room = 0 if tagger.settings.adapter else REMEMBERED_BYTES

    def forward(self, pairs: Sequence[Pair]) -> Logits:
        new = [pair for pair in pairs if pair not in self.kept]
        found = {}
        for pair, sides in zip(new, chunks(self.tagger.evidence(new) if new else [], 2), strict=True):
            found[pair] = sides
            if self.room > 0:
                # A view would keep all the layers alive.
                self.kept[pair] = [Evidence(side.states.clone(), side.features, side.whole.clone()) for side in sides]
                self.room -= sum(side.states.nbytes + side.features.nbytes for side in sides)
        evidence = [side for pair in pairs for side in found.get(pair) or self.kept[pair]]
        with in_fp32(evidence[0].states):
            logits: Logits = self.tagger.heads(evidence)
        return logits


def tags_of(pairs: Sequence[Labelled]) -> list[Tensor]:
    return [torch.tensor(tags) for labelled in pairs for tags in labelled.tags]


def unrelated(first: Family, second: Family) -> Labelled:
    pair = first.members[0].pair[0], second.members[0].pair[1]
    return Labelled(pair, True, tuple((True,) * len(side.words) for side in pair))


def pair_loss(family: Tensor) -> Tensor:
    """Ranking alone lets a free translation score as high as another pair's corruption, so 0 must part them too."""
    equivalent, corrupted = family[0], family[1:]
    ranking = (MARGIN - (corrupted - equivalent)).relu()
    return PAIR_WEIGHT * (ranking + functional.softplus(equivalent) + functional.softplus(-corrupted)).sum()


@dataclass
class TaggerTask:
    model: Remembering
    families: Sequence[Family]
    development: Sequence[Labelled]
    development_name: str
    # Equivalent pairs that are not trained on.
    translations: Sequence[Labelled]
    batch: int
    seed: int

    def batches(self, first_step: int) -> Iterator[Sequence[Family]]:
        return shuffled_batches(self.families, Family.words, self.batch, self.seed, first_step)

    def weight(self, batch: Sequence[Family]) -> float:
        return sum(len(family.members) - 1 for family in batch)

    def pieces(self, share: Sequence[Family]) -> list[Sequence[Family]]:
        return within_tokens(share, Family.words, PIECE_WORDS)

    def loss(self, model: nn.Module, piece: Sequence[Family]) -> Tensor:
        """Every word should get its tag, and each corrupted pair should outscore its equivalent by the margin."""
        members = [member for family in piece for member in family.members]
        members += [unrelated(*two) for two in zip(piece[::UNRELATED_EVERY], piece[1::UNRELATED_EVERY], strict=False)]
        logits = model([member.pair for member in members])
        tagging = [
            functional.binary_cross_entropy_with_logits(words, tags.to(words))
            for words, tags in zip(logits.words, tags_of(members), strict=True)
        ]
        sizes = [len(family.members) for family in piece]
        pairs = logits.pairs if self.model.tagger.heads.pair.weight.requires_grad else logits.peaks()
        return torch.stack(tagging).sum() + torch.stack([*map(pair_loss, pairs[: sum(sizes)].split(sizes))]).sum()

    def logits_of(self, pairs: Sequence[Labelled]) -> tuple[list[Labelled], Logits]:
        """The pairs in the order in which they were run, and their logits."""
        ordered = sorted(pairs, key=lambda labelled: max(map(len, labelled.tags)))
        parts = [self.model([one.pair for one in some]) for some in chunks(ordered, EVALUATED_AT_ONCE)]
        words = [side for some in parts for side in some.words]
        return ordered, Logits(torch.cat([some.pairs for some in parts]), words)

    def evaluate(self) -> float:
        """Sets the thresholds, and gives the mean of the pairs' and the words' weighted F1 at them."""
        ordered, logits = self.logits_of(self.development)
        divergent = torch.tensor([one.divergent for one in ordered])
        pair, pair_score = best_threshold(logits.pairs, divergent)
        word, word_score = best_threshold(torch.cat(logits.words), torch.cat(tags_of(ordered)))
        _, good = self.logits_of(self.translations)
        settings = self.model.tagger.settings
        settings.thresholds = {"pair": pair, "word": word}
        settings.calibration = {
            "on": self.development_name,
            **calibrate(logits.pairs - pair, divergent, good.pairs - pair),
        }
        settings.training["development_f1"] = {"pair": pair_score, "word": word_score}
        return (pair_score + word_score) / 2

    def save(self, folder: Path) -> None:
        self.model.tagger.save(folder)
