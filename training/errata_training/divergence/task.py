"""What the shared loop needs to train the tagger."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..batching import chunks, shuffled_batches, within_tokens
from .heads import Evidence, Logits
from .model import Tagger
from .reading import Pair, in_fp32
from .synthetic import Family, Labelled

MARGIN = 1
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


def best_threshold(logits: Tensor, divergent: Tensor) -> tuple[float, float]:
    """The threshold with the highest F1 over both labels, each weighted by its count, and that F1."""
    values, group = logits.cpu().unique(return_inverse=True)
    # What lies at or below each value is called equivalent.
    missed, right = (group[among].bincount(minlength=len(values)).cumsum(0) for among in (divergent, ~divergent))
    positives, negatives = missed[-1], right[-1]
    hits, errors = positives - missed, missed + negatives - right
    of_divergent, of_equivalent = (2 * correct / (2 * correct + errors).clamp(min=1) for correct in (hits, right))
    score, best = ((positives * of_divergent + negatives * of_equivalent) / len(logits)).max(0)
    return float(values[best : best + 2].mean()), float(score)


def tags_of(pairs: Sequence[Labelled]) -> list[Tensor]:
    return [torch.tensor(tags) for labelled in pairs for tags in labelled.tags]


@dataclass
class TaggerTask:
    model: Remembering
    families: Sequence[Family]
    development: Sequence[Labelled]
    batch: int
    seed: int

    def batches(self, first_step: int) -> Iterator[Sequence[Family]]:
        return shuffled_batches(self.families, Family.words, self.batch, self.seed, first_step)

    def weight(self, batch: Sequence[Family]) -> float:
        return sum(len(family.members) - 1 for family in batch)

    def pieces(self, share: Sequence[Family]) -> list[Sequence[Family]]:
        return within_tokens(share, Family.words, PIECE_WORDS)

    def loss(self, model: nn.Module, piece: Sequence[Family]) -> Tensor:
        """Each corrupted pair should outscore its equivalent by the margin, and every word should get its tag."""
        members = [member for family in piece for member in family.members]
        logits = model([member.pair for member in members])
        by_family = logits.pairs.split([len(family.members) for family in piece])
        ranking = torch.cat([(MARGIN - (own[1:] - own[0])).relu() for own in by_family])
        tagging = [
            functional.binary_cross_entropy_with_logits(words, tags.to(words))
            for words, tags in zip(logits.words, tags_of(members), strict=True)
        ]
        return ranking.sum() + torch.stack(tagging).sum()

    def evaluate(self) -> float:
        """Sets the thresholds, and gives the mean of the pairs' and the words' weighted F1 at them."""
        ordered = sorted(self.development, key=lambda labelled: max(map(len, labelled.tags)))
        logits = [self.model([one.pair for one in some]) for some in chunks(ordered, EVALUATED_AT_ONCE)]
        pair, pair_score = best_threshold(
            torch.cat([some.pairs for some in logits]), torch.tensor([one.divergent for one in ordered])
        )
        word, word_score = best_threshold(
            torch.cat([side for some in logits for side in some.words]), torch.cat(tags_of(ordered))
        )
        settings = self.model.tagger.settings
        settings.thresholds = {"pair": pair, "word": word}
        settings.training["development_f1"] = {"pair": pair_score, "word": word_score}
        return (pair_score + word_score) / 2

    def save(self, folder: Path) -> None:
        self.model.tagger.save(folder)
